"""The HTML report and the console's page: data from Python, drawn by the scripts in assets/. Internal."""

"""The healthy servers, and the hosts that put faults in front of them. Internal."""

"""What every layer needs: errors, clocks, JSON-RPC messages and the reading of users' files. Internal."""

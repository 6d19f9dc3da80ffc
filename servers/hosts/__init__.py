"""The hosts: they speak stdio or HTTP to clients, and do the I/O that the fault engine asks for."""

"""What the tests share: real processes, and clients that show the bytes."""

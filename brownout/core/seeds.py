"""Seeds that depend on what they are for, and on nothing else."""

import hashlib


def derive_seed(*parts: object) -> int:
    """A 31-bit seed, which every model server takes. The same on every platform and in every process."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=4).digest()
    return int.from_bytes(digest, "big") >> 1

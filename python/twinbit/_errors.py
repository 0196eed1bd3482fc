"""The two errors that Python has no class for."""


class FormatError(OSError, ValueError):
    """A file is damaged, past a limit, or in a format that is not read.

    It is an OSError, as Pillow's is, and a ValueError, as NumPy's and tomllib's are.
    """


class DeviceError(OSError):
    """A device is missing, was not built, or failed while it worked."""

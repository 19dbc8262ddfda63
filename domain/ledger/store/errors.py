"""What the store raises, whichever database it is on.

`IntegrityError` is a taken key, and `OperationalError` a database that is away or busy.
"""

from eventsourcing.persistence import IntegrityError, OperationalError, PersistenceError


class UnusableDatabase(Exception):
    """The database cannot be opened, or is not one that this release can use."""

"""Opening an SQLite file so that transactions and foreign keys mean what they say."""

from pathlib import Path
from sqlite3 import Connection as DriverConnection

from sqlalchemy import URL, Connection, Engine, create_engine, event

# How long a writer waits for another process's transaction before it gives up.
BUSY_SECONDS = 10
_CACHE_KILOBYTES = 256


def open_engine(path: Path, *, wal: bool = True) -> Engine:
    """An engine, usable from any thread, whose commits are on disk when they return.

    A transaction that reads and then writes should take the write lock at once, with
    `engine.execution_options(begin="IMMEDIATE")`, so that it waits for another writer instead of
    failing halfway. `wal=False` keeps the database in one file that can be renamed or copied.
    """
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": BUSY_SECONDS}
    )

    @event.listens_for(engine, "connect")
    def configure(driver: DriverConnection, _record: object) -> None:
        # The driver's own BEGIN comes too late for CREATE TABLE, which then survives a rollback.
        driver.isolation_level = None
        try:
            driver.execute("PRAGMA foreign_keys = ON")
            driver.execute("PRAGMA synchronous = FULL")
            # On macOS a plain fsync leaves the data in the drive's cache. Others ignore it.
            driver.execute("PRAGMA fullfsync = ON")
            if wal:
                driver.execute("PRAGMA journal_mode = WAL")
                # Steps are written once and seldom read, so kept pages would only grow the app.
                driver.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        except BaseException:
            # Windows cannot set a damaged file aside while it is open.
            driver.close()
            raise

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        kind = connection.get_execution_options().get("begin", "DEFERRED")
        connection.exec_driver_sql(f"BEGIN {kind}")

    return engine

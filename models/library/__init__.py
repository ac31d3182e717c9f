"""What the library holds: datasheets, errata, wording and their keys."""

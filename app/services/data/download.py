"""Fetching a data set. This is Tallyman's only network code, and only Update runs it."""

import http.client
import json
import math
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass, replace
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from db.imports.files import MOST_BYTES, MOST_FILE_BYTES
from db.imports.wahapedia.export import COLUMNS, OPTIONAL
from db.library.progress import Progress, unwatched
from models.base import InputError
from models.phrases import counted

_CHUNK = 64 * 1024
_MOST_FILES = 200
_BY_HAND = "download the files in a browser and import them"
_BUSY = (429, 502, 503, 504)


class CancelledError(Exception):
    pass


@dataclass(frozen=True)
class Feed:
    title: str
    credit: str
    # Each file is at this address followed by its name.
    base: str
    files: tuple[str, ...] = ()
    # Those of the files that may be absent.
    optional: tuple[str, ...] = ()
    # A tree in GitHub's JSON form, which names the files when they are not fixed.
    listing: str = ""
    # It answers with the commit to read, which takes the place of {commit} in the other addresses.
    head: str = ""


def wahapedia(edition: int, host: str = "https://wahapedia.ru") -> Feed:
    return Feed(
        title=f"Wahapedia, {edition}th edition",
        credit="Powered by Wahapedia (wahapedia.ru).",
        base=f"{host}/wh40k{edition}ed/",
        files=tuple(f"{table}.csv" for table in COLUMNS),
        optional=tuple(f"{table}.csv" for table in OPTIONAL),
    )


def datacards(
    files: str = "https://raw.githubusercontent.com", api: str = "https://api.github.com"
) -> Feed:
    project = "game-datacards/datasources"
    return Feed(
        title="Game Datacards, 11th edition",
        credit=f"Data by the Game Datacards project (github.com/{project}).",
        base=f"{files}/{project}/{{commit}}/11th/gdc/",
        listing=f"{api}/repos/{project}/git/trees/{{commit}}:11th%2Fgdc?recursive=1",
        head=f"{api}/repos/{project}/git/ref/heads/main",
    )


FEEDS = (datacards(), wahapedia(11), wahapedia(10))


@dataclass(frozen=True)
class Limits:
    # Seconds without a byte, and for the whole download.
    silence: float = 20
    duration: float = 900
    # The longest wait that a server may ask for, and how often for one file.
    wait: float = 120
    retries: int = 4
    file_bytes: int = MOST_FILE_BYTES
    total_bytes: int = MOST_BYTES


_LIMITS = Limits()


def download(
    feed: Feed,
    folder: Path,
    progress: Progress = unwatched,
    cancelled: Callable[[], bool] = lambda: False,
    limits: Limits = _LIMITS,
) -> None:
    """Every file of the feed, into `folder`. After an error its contents are of no use."""
    fetcher = _Fetcher(limits, cancelled)
    progress(0, 0, f"Asking {urlsplit(feed.base).hostname}")
    if feed.head:
        # Files of two commits could be of two data versions.
        commit = _commit(feed, fetcher.get(feed.head) or b"")
        base, listing = (url.format(commit=commit) for url in (feed.base, feed.listing))
        feed = replace(feed, base=base, listing=listing)
    names = _listed(feed, fetcher.get(feed.listing) or b"") if feed.listing else list(feed.files)
    for done, name in enumerate(names):
        progress(done, len(names), f"Downloading {name} ({fetcher.total / 1e6:.1f} MB so far)")
        content = fetcher.get(feed.base + quote(name), optional=name in feed.optional)
        try:
            if content is not None:
                # The name came from the server, so it is never used as a path.
                (folder / quote(name.replace("/", " "), safe=" ")).write_bytes(content)
        except OSError as error:
            raise InputError(f"{name}: cannot be saved ({error.strerror})") from None


def _commit(feed: Feed, answer: bytes) -> str:
    try:
        return quote(json.loads(answer)["object"]["sha"], safe="")
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{feed.head}: the answer names no commit") from None


def _listed(feed: Feed, listing: bytes) -> list[str]:
    try:
        tree = json.loads(listing)
        paths, truncated = [entry["path"] for entry in tree["tree"]], tree.get("truncated")
        wanted = [path for path in paths if path.endswith(".json")]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{feed.listing}: the answer is not a list of files") from None
    if truncated:
        raise InputError(f"{feed.listing}: the list of files is incomplete; {_BY_HAND}")
    # Missions come with Tallyman, and terrain layouts are large.
    names = [path for path in wanted if path.rpartition("/")[0] in ("", "core", "combatpatrol")]
    if not 0 < len(names) <= _MOST_FILES or not all(map(str.isprintable, names)):
        raise InputError(f"{feed.listing}: lists {len(names)} files, which cannot be right")
    return names


class _SameHost(urllib.request.HTTPRedirectHandler):
    def redirect_request(
        self, req: urllib.request.Request, fp: Any, code: int, msg: str, headers: Any, newurl: str
    ) -> urllib.request.Request | None:
        if urlsplit(newurl)[:2] != urlsplit(req.full_url)[:2]:
            fp.close()
            raise InputError(f"{req.full_url}: it has moved to another site; download it by hand")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


class _Fetcher:
    def __init__(self, limits: Limits, cancelled: Callable[[], bool]) -> None:
        self._limits, self._cancelled = limits, cancelled
        import truststore

        self._deadline = time.monotonic() + limits.duration
        self._opener = urllib.request.build_opener(
            _SameHost,
            # The system's own certificates, which a bundle's OpenSSL would not find.
            urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
        )
        self.total = 0

    def get(self, url: str, optional: bool = False, tried: int = 0) -> bytes | None:
        self._check(url, 0)
        request = urllib.request.Request(url, headers={"User-Agent": "Tallyman"})
        try:
            with self._opener.open(request, timeout=self._limits.silence) as response:
                if response.headers.get_content_type() != "text/html":
                    return self._body(url, response)
            cause = f"the site answered with a page that checks for robots; {_BY_HAND}"
        except urllib.error.HTTPError as error:
            error.close()
            if optional and error.code == http.HTTPStatus.NOT_FOUND:
                return None
            wait = _asked_wait(error, tried)
            if wait is not None and wait <= self._limits.wait and tried < self._limits.retries:
                self._pause(url, wait)
                return self.get(url, optional, tried + 1)
            cause = _refusal(error, wait)
        except http.client.IncompleteRead:
            cause = "the transfer was cut"
        except (OSError, http.client.HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            cause = f"cannot be reached ({getattr(reason, 'strerror', None) or reason})"
            if isinstance(reason, TimeoutError):
                cause = f"no answer for {self._limits.silence:g} seconds"
        raise InputError(f"{url}: {cause}")

    def _pause(self, url: str, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            self._check(url, 0)
            time.sleep(0.05)

    def _body(self, url: str, response: http.client.HTTPResponse) -> bytes:
        promised = response.length or 0
        self._check(url, promised)
        body = bytearray()
        while chunk := response.read1(_CHUNK):
            body += chunk
            self.total += len(chunk)
            self._check(url, len(body))
        if len(body) < promised:
            raise http.client.IncompleteRead(b"")
        return bytes(body)

    def _check(self, url: str, size: int) -> None:
        limits = self._limits
        if self._cancelled():
            raise CancelledError
        for amount, most in ((size, limits.file_bytes), (self.total, limits.total_bytes)):
            if amount > most:
                raise InputError(f"{url}: the download passes the limit of {most / 1e6:g} MB")
        if time.monotonic() > self._deadline:
            raise InputError(f"{url}: the download took more than {limits.duration:g} seconds")


def _asked_wait(error: urllib.error.HTTPError, tried: int) -> float | None:
    """The seconds after which the server may answer; None if waiting will not help."""
    after, reset = (error.headers.get(name, "") for name in ("Retry-After", "X-RateLimit-Reset"))
    if after.isdecimal():
        return float(after)
    if moment := parsedate_tz(after):
        return mktime_tz(moment) - time.time()
    if error.headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return float(reset) - time.time()
    return 2.0**tried if error.code in _BUSY and "cf-mitigated" not in error.headers else None


def _refusal(error: urllib.error.HTTPError, wait: float | None) -> str:
    minutes = max(1, math.ceil(min(wait or 0, 1e6) / 60))
    later = f"try again in {counted(minutes, 'minutes')}"
    if error.headers.get("X-RateLimit-Remaining") == "0":
        return f"GitHub’s hourly limit for your address is used up; {later}, or {_BY_HAND}"
    if "cf-mitigated" in error.headers:
        return f"the site wants to check for robots; {_BY_HAND}"
    answer = f"the server answered {error.code} {http.client.responses.get(error.code, '')}"
    return answer if wait is None else f"{answer}; {later}"

import time

import pytest

from app.services.data.download import CancelledError, Limits, datacards, download, wahapedia
from models.base import InputError
from tests import moles
from tests.feed_server import listing, serving, silence


def test_it_fetches_an_export_with_progress(server, tmp_path):
    server.files = moles.wahapedia()
    heard = []
    download(wahapedia(10, server.url), tmp_path, lambda done, _, text: heard.append((done, text)))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == moles.wahapedia()
    assert server.asked[0] == "/wh40k10ed/Factions.csv"
    assert heard[3] == (2, "Downloading Datasheets.csv (0.0 MB so far)")


def test_it_fetches_the_listed_datacards_and_writes_only_in_its_folder(server, tmp_path):
    paths = ("moles.json", "core/core_rules.json", "missions/a.json", "../out.json", "README.md")
    server.files = {"listing": listing(*paths), "moles.json": b"{}", "core_rules.json": b"[]"}
    download(datacards(server.url, server.url), moles.written(tmp_path / "in", {}))
    assert sorted(path.name for path in tmp_path.rglob("*")) == [
        "core core_rules.json",
        "in",
        "moles.json",
    ]


def cut_in_a_chunk(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nff\r\nid|")


def trickle(request):
    request.send(b"", 900)
    while not request.server.over.wait(0.02):
        request.wfile.write(b"x")


def moved_to(url):
    def answer(request):
        request.send_response(302)
        request.send_header("Location", url)
        request.end_headers()

    return answer


@pytest.mark.parametrize(
    ("answer", "limits", "cause"),
    [
        (404, {}, "the server answered 404 Not Found"),
        (503, {"retries": 1}, "the server answered 503"),
        (lambda request: request.send(b"id|na", 500), {}, "the transfer was cut"),
        (cut_in_a_chunk, {}, "the transfer was cut"),
        (lambda request: None, {}, "cannot be reached"),
        (silence, {"silence": 0.2}, "no answer for 0.2 seconds"),
        (trickle, {"duration": 0.3}, "the download took more than 0.3 seconds"),
        (lambda request: request.send(b"", 10**12), {}, "the download passes the limit of 20 MB"),
        (
            lambda request: request.send(bytes(5000), None),
            {"file_bytes": 1000},
            "the download passes the limit",
        ),
        (bytes(5000), {"total_bytes": 1000}, "the download passes the limit"),
        (moved_to("/wh40k10ed/Factions.csv"), {}, "the server answered 302"),
    ],
)
def test_a_failure_names_the_address_and_the_cause(server, tmp_path, answer, limits, cause):
    server.files = moles.wahapedia() | {"Factions.csv": answer}
    with pytest.raises(InputError, match=f"/wh40k10ed/Factions.csv: {cause}") as caught:
        download(wahapedia(10, server.url), tmp_path, limits=Limits(**limits))
    assert "\n" not in str(caught.value)


def test_it_follows_no_one_to_another_site(server, tmp_path):
    with serving() as other:
        server.files = {"Factions.csv": moved_to(f"{other.url}/Factions.csv")}
        with pytest.raises(InputError, match="moved to another site"):
            download(wahapedia(10, server.url), tmp_path)
        assert other.asked == []


@pytest.mark.parametrize("answer", [b"<html>", b'{"tree": [5]}', listing()])
def test_a_listing_that_makes_no_sense(server, tmp_path, answer):
    server.files = {"listing": answer}
    with pytest.raises(InputError, match="git/trees"):
        download(datacards(server.url, server.url), tmp_path)


def test_it_can_be_cancelled_in_the_middle_of_a_file(server, tmp_path):
    server.files = {"Factions.csv": trickle}
    soon = time.monotonic() + 0.1
    with pytest.raises(CancelledError):
        download(wahapedia(10, server.url), tmp_path, cancelled=lambda: time.monotonic() > soon)
    assert list(tmp_path.iterdir()) == []


def answer_with(status, body=b"", **headers):
    def answer(request):
        request.send_response(status)
        for name, value in headers.items():
            request.send_header(name.replace("_", "-"), value)
        request.end_headers()
        request.wfile.write(body)

    return answer


def test_every_file_is_of_one_commit_and_a_busy_server_is_asked_again(server, tmp_path):
    answers = [answer_with(429, Retry_After="0"), answer_with(200, b"{}")]
    server.files = {"listing": listing("moles.json"), "moles.json": lambda r: answers.pop(0)(r)}
    download(datacards(server.url, server.url), tmp_path)
    assert (tmp_path / "moles.json").read_bytes() == b"{}"
    assert ["c0ffee" in path for path in server.asked] == [False, True, True, True]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (
            answer_with(403, X_RateLimit_Remaining="0", Retry_After="1500"),
            "hourly limit.*25 minutes",
        ),
        (
            answer_with(403, X_RateLimit_Remaining="0", X_RateLimit_Reset="1"),
            "try again in 1 minute,",
        ),
        (answer_with(200, b"<html>", Content_Type="text/html"), "checks for robots"),
        (answer_with(403, cf_mitigated="challenge"), "check for robots"),
        (b'{"tree": [{"path": "a.json"}], "truncated": true}', "incomplete"),
    ],
)
def test_what_stopped_it_is_said_in_words(server, tmp_path, answer, words):
    server.files = {"listing": answer}
    with pytest.raises(InputError, match=words):
        download(datacards(server.url, server.url), tmp_path)

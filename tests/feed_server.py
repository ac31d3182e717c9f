"""A web server on loopback that stands in for the data's real hosts."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

HEAD = b'{"object": {"sha": "c0ffee"}}'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        name = "listing" if "/git/trees/" in self.path else unquote(self.path.rpartition("/")[2])
        answer = server.files.get(name, HEAD if "/git/ref/" in self.path else 404)
        with suppress(ConnectionError):
            if callable(answer):
                answer(self)
            elif isinstance(answer, int):
                self.send_error(answer)
            else:
                self.send(answer, len(answer))

    def send(self, body, promised):
        self.send_response(200)
        if promised is not None:
            self.send_header("Content-Length", str(promised))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def listing(*paths):
    return json.dumps({"tree": [{"path": path} for path in paths]}).encode()


def silence(request):
    request.server.over.wait(10)


@contextmanager
def serving():
    """`files` maps a name to its bytes, a status, or a function that answers the request."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.files, server.asked, server.over = {}, [], threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}"
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield server
    finally:
        server.over.set()
        server.shutdown()
        server.server_close()
        thread.join()

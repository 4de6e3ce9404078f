"""A server on this machine's loopback. It takes anything, unless it is given a `service`."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from email import message_from_bytes
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Received:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.parts["payload_json"].get_payload() if self.parts else self.body)

    @property
    def parts(self):
        """The parts of a form by name, if the body is one."""
        kind = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n"
        form = message_from_bytes(kind.encode() + self.body)
        parts = form.get_payload() if form.is_multipart() else []
        return {part.get_param("name", header="Content-Disposition"): part for part in parts}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = Received(self.path, self.headers, body)
        self.server.received.append(request)
        self.server.may_answer.wait()
        status, headers, answer = self.server.answer(request)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *arguments):
        pass


OK = (200, {}, b"{}")


class Mock(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received, self.answers = [], []
        self.service = None
        self.may_answer = threading.Event()
        self.may_answer.set()

    def will_answer(self, status, body=b"", **headers):
        self.answers.append((status, {k.replace("_", "-"): v for k, v in headers.items()}, body))

    def answer(self, request):
        if self.answers:
            return self.answers.pop(0)
        if self.service is None:
            return OK
        status, fields = self.service.answer(request)
        return status, {}, json.dumps(fields).encode()

    def handle_error(self, request, client_address):
        """A client that gave up waiting is no error."""

    @classmethod
    @contextmanager
    def running(cls):
        with cls() as server:
            threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
            yield server
            server.may_answer.set()
            server.shutdown()


def destination_at(mock, chronicle, kind="discord", **fields):
    usual = {
        "discord": {"url": f"{mock.url}/api/webhooks/1/token?thread_id=9"},
        "discourse": {"url": f"{mock.url}/f/t/2-mages/42/7", "username": "ref", "secret": "k3y"},
        "webhook": {"url": f"{mock.url}/hook", "secret": "whsec_c2lnbmluZyBrZXk="},
    }
    return chronicle.destinations.create(name=kind, kind=kind, **usual[kind] | fields)

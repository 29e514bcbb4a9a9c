"""How the shipped Caddy and nginx configurations handle clients that are slow or disconnect."""

import socket
import struct
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.proxies import caddy, connect, logs_in, nginx, running
from tests.servers import wait_for


class Upstream(BaseHTTPRequestHandler):
    """A stand-in for the site behind the proxy, which records each request's start and end."""

    protocol_version = "HTTP/1.1"

    def answer(self):
        self.server.started.append(self.path)
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if size := self.path.partition("?bytes=")[2]:
            body = bytes(int(size))
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body)
        self.server.ended.append(self.path)

    do_GET = do_POST = answer  # noqa: N815

    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module", params=[caddy, nginx], ids=["Caddy", "nginx"])
def proxy(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    with ThreadingHTTPServer(("127.0.0.1", 0), Upstream) as upstream:
        upstream.started, upstream.ended = [], []
        Thread(target=upstream.serve_forever, args=[0.02], daemon=True).start()
        with running(request.param, folder, f"http://127.0.0.1:{upstream.server_port}") as url:
            yield SimpleNamespace(url=url, folder=folder, upstream=upstream)
        upstream.shutdown()


def head(request, *headers):
    return "\r\n".join([f"{request} HTTP/1.1", "Host: localhost", *headers, "\r\n"]).encode()


def answer_on(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status, response.read()


def ask(proxy, request):
    with connect(proxy.url) as client:
        client.sendall(request)
        return answer_on(client)


def test_a_request_reaches_the_site_only_when_it_is_whole(proxy):
    body = b"{host} \xff\0" * 1000
    request = head("POST /slow", "Content-Length: 9000") + body
    with ExitStack() as stack:
        senders = [(stack.enter_context(connect(proxy.url)), cut) for cut in (0, 9, -9000, -1)]
        for sender, cut in senders:
            sender.sendall(request[:cut])
        for _ in range(3):
            assert ask(proxy, head("GET /quick")) == (200, b"")
        assert "/slow" not in proxy.upstream.started
        for sender, cut in senders:
            sender.sendall(request[cut:])
            assert answer_on(sender) == (200, body)


def test_the_site_is_done_with_a_large_page_before_the_client_reads_it(proxy):
    with connect(proxy.url) as reader:
        reader.sendall(head("GET /unread?bytes=500000"))
        wait_for(lambda: "/unread?bytes=500000" in proxy.upstream.ended)
        assert answer_on(reader) == (200, bytes(500_000))


def test_a_huge_body_is_refused_before_it_is_sent(proxy):
    assert ask(proxy, head("POST /huge", "Content-Length: 999999999"))[0] == 413
    assert "/huge" not in proxy.upstream.started


def test_an_endless_address_does_not_reach_the_site(proxy):
    assert ask(proxy, head("GET /endless?" + "x" * 300_000))[0] in (414, 431)
    assert not any(path.startswith("/endless") for path in proxy.upstream.started)


def test_a_long_paste_in_an_address_and_its_referer_reaches_the_site(proxy):
    address = "/score?knocker=" + "%E2%99%A5" * 5000
    assert ask(proxy, head(f"GET {address}", f"Referer: {address}"))[0] == 200


def test_a_visitor_who_leaves_in_mid_request_or_mid_answer_is_not_logged(proxy):
    load = "/abandoned?bytes=30000000"
    requests = [head(f"GET {load}"), head("POST /abandoned", "Content-Length: 50") + b"message"]
    for _, request in zip(range(6), cycle(requests)):
        with connect(proxy.url, source="127.0.0.77") as visitor:
            visitor.sendall(request)
            if request.startswith(b"GET"):
                assert visitor.recv(12) == b"HTTP/1.1 200"
            # With SO_LINGER set to zero seconds, closing the socket resets the connection.
            visitor.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    wait_for(lambda: proxy.upstream.ended.count(load) == 3)
    assert ask(proxy, head("GET /quick"))[0] == 200
    logs = logs_in(proxy.folder)
    assert [word for word in ("127.0.0.77", "abandoned", "aborting") if word in logs] == []

import socket
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from extractor.server.app import create_app
from extractor.server.launch import get_transport_options
from extractor.server.limits import Limits
from extractor.server.model_reloader import ModelReloader


@contextmanager
def _start_server(reloader, **limit_values):
    """Yield a client of a real server on a free loopback port. `client.server` is the uvicorn server."""
    limits = Limits(**limit_values)
    app = create_app(reloader, limits, poll_seconds=0.05)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, **get_transport_options(limits)))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
                client.server = server
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def start_server():
    return _start_server


@pytest.fixture(scope="session")
def wait_until():
    def wait_until(predicate):
        while not predicate():  # pytest-timeout ends a test whose predicate stays false
            time.sleep(0.02)

    return wait_until


@pytest.fixture(scope="session")
def reloader(toy_model):
    return ModelReloader(toy_model)


@pytest.fixture(scope="session")
def extractor(reloader):
    return reloader.current.extractor


@pytest.fixture(scope="module")
def client(reloader):
    with _start_server(reloader, max_body_bytes=500_000) as client:
        yield client


@pytest.fixture(scope="session")
def text():
    return "𠮷田さんは東京駅から新幹線で京都へ向かった。車内では小惑星と探査機の本を読み、新幹線を降りて寿司を食べた。"


@pytest.fixture(scope="session")
def guessable_text():
    """Contains a name that the toy model lacks."""
    return "探査機はザンダラ・ポルカ研究所で開発された。"

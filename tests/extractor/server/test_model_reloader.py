import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from extractor.home import get_current_link
from extractor.model.storage import save_model
from extractor.server import scheduler
from extractor.server.model_reloader import ModelReloader


@pytest.fixture
def create_build(tmp_path, monkeypatch, extractor):
    """Return a function that copies the toy model into a build directory, under another version."""
    monkeypatch.setenv("WIKIANCHOR_HOME", str(tmp_path))

    def create_build(version):
        save_model(replace(extractor.model, version=version), tmp_path / version / "model")
        return tmp_path / version

    return create_build


def publish_build(directory):
    link = directory.with_name("next")
    link.symlink_to(directory)
    link.replace(get_current_link())


def test_reload_drops_no_request(create_build, start_server, wait_until, text):
    publish_build(create_build("first"))
    responses, stop_event = [], threading.Event()

    def send_requests():
        while not stop_event.wait(0.01):
            responses.append(client.post("/v1/link", json={"text": text, "threshold": 0}).raise_for_status().json())

    def is_serving(version):
        assert not any(future.done() for future in futures)
        return responses and responses[-1]["model"]["version"] == version

    with start_server(ModelReloader()) as client, ThreadPoolExecutor(4) as pool:
        futures = [pool.submit(send_requests) for _ in range(4)]
        try:
            wait_until(lambda: is_serving("first"))
            publish_build(create_build("second"))
            shutil.rmtree(get_current_link().with_name("first"))
            wait_until(lambda: is_serving("second"))
        finally:
            stop_event.set()
    assert [future.exception() for future in futures] == [None] * 4
    assert all(response["anchors"] == responses[0]["anchors"] != [] for response in responses)


def test_damaged_model_is_not_served(create_build, start_server, text, caplog):
    valid_build, damaged_build = create_build("valid"), create_build("damaged")
    (damaged_build / "model" / "model.json").write_text("{")
    publish_build(valid_build)
    reloader = ModelReloader()
    publish_build(damaged_build)
    reloader.reload_if_changed()
    with start_server(reloader) as client:
        assert client.get("/health").json()["status"] == "stale"
        assert client.post("/v1/link", json={"text": text}).json()["model"]["version"] == "valid"
    assert caplog.text.count("Still serving model valid") == 1
    publish_build(valid_build)
    reloader.reload_if_changed()
    assert not reloader.is_stale


def test_large_requests_follow_a_deleted_and_replaced_directory(
    create_build, start_server, wait_until, monkeypatch, text
):
    def get_version():
        return client.post("/v1/link", json={"text": text}).json()["model"]["version"]

    monkeypatch.setattr(scheduler, "MAX_THREAD_COST", 0)
    directory = create_build("first") / "model"
    with start_server(ModelReloader(directory)) as client:
        shutil.rmtree(directory)
        assert get_version() == "first"
        (create_build("second") / "model").rename(directory)
        wait_until(lambda: client.get("/health").json()["model"]["version"] == "second")
        assert get_version() == "second"

"""A dump server on loopback, with both of Wikimedia's layouts and injectable faults."""

import bz2
import gzip
import hashlib
import json
import re
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

EXPORTS_ROOT = "/other/mediawiki_content_current/jawiki/"


@dataclass
class Fault:
    """The failure of one GET request."""

    status: int | None = None
    retry_after: str | None = None
    truncate_at: int | None = None  # the connection closes after this many bytes
    release: threading.Event | None = None  # the connection stays open until this is set
    corrupt: bool = False
    disconnect: bool = False  # the connection closes without a response


@dataclass
class Request:
    method: str
    path: str
    range: str | None
    user_agent: str


class LoopbackMirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = defaultdict(list)  # by path; each GET consumes one
        self.requests = []
        self.supports_range = True
        self.delay = 0
        self.lock = threading.Lock()
        self.active_count = self.max_active_count = self.refusal_count = 0
        self.download_limit = 100  # concurrent downloads; any more get `over_limit_fault`
        self.over_limit_fault = Fault(503)
        self.download_gate = None  # an event that each accepted download waits for

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def add_snapshot(self, layout, day, documents, *, complete=True, wiki="jawiki", siteinfo=None):
        """Serve XML `documents` as the parts of a snapshot, and return their paths."""
        parts = {f"p{index * 500 + 1}p{index * 500 + 500}": document for index, document in enumerate(documents)}
        if layout == "exports":
            return self._add_export(wiki, day, parts, complete)
        return self._add_dump(wiki, day.replace("-", ""), parts, complete, siteinfo)

    def _add_export(self, wiki, day, parts, complete):
        directory = f"{EXPORTS_ROOT.replace('jawiki', wiki)}{day}/xml/bzip2/"
        files = {f"{wiki}-{day}-{pages}.xml.bz2": bz2.compress(document) for pages, document in parts.items()}
        self.files.update({directory + name: content for name, content in files.items()})
        if complete:
            lines = [f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files)]
            self.files[directory + "SHA256SUMS"] = "".join(lines).encode()
        return [directory + name for name in files]

    def _add_dump(self, wiki, day, parts, complete, siteinfo):
        directory, stem = f"/{wiki}/{day}/", f"{wiki}-{day}-pages-articles-multistream"
        files, indexes = {}, {}
        for number, (pages, document) in enumerate(parts.items(), 1):
            files[f"{stem}{number}.xml-{pages}.bz2"] = bz2.compress(document)
            entries = re.findall(rb"<title>(.*?)</title>.*?<id>(\d+)</id>", document, re.DOTALL)
            index = b"".join(b"0:%s:%s\n" % (page_id, title) for title, page_id in entries)
            indexes[f"{stem}-index{number}.txt-{pages}.bz2"] = bz2.compress(index)
        jobs = {"articlesmultistreamdump": self._add_job(directory, files | indexes, complete)}
        if siteinfo:
            content = gzip.compress(json.dumps(siteinfo).encode())
            jobs["namespaces"] = self._add_job(directory, {f"{wiki}-{day}-siteinfo-namespaces.json.gz": content}, True)
        self.files[directory + "dumpstatus.json"] = json.dumps({"jobs": jobs}).encode()
        return [directory + name for name in files]

    def _add_job(self, directory, files, complete):
        self.files.update({directory + name: content for name, content in files.items()})
        entries = {
            name: {"size": len(content), "url": directory + name, "sha1": hashlib.sha1(content).hexdigest()}
            for name, content in files.items()
        }
        return {"status": "done" if complete else "in-progress", "files": entries}

    def get_content(self, path):
        children = {name.removeprefix(path).split("/")[0] for name in self.files if name.startswith(path)}
        if path.endswith("/") and children:
            return "".join(f'<a href="{name}/">{name}/</a>\n' for name in ["..", *children, "latest"]).encode()
        return self.files.get(path)

    def list_downloads(self, path):
        return [request for request in self.requests if request.method == "GET" and request.path == path]

    def handle_error(self, request, client_address):
        """The tests kill clients on purpose."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, user_agent = self.server, self.headers["User-Agent"]
        server.requests.append(Request(self.command, self.path, self.headers["Range"], user_agent))
        faults = server.faults[self.path]
        fault = faults.pop(0) if faults and self.command == "GET" else Fault()
        if self.command == "GET" and self.path.endswith(".bz2") and not self._occupy_slot():
            fault = server.over_limit_fault
        content = server.get_content(self.path)
        if fault.disconnect:
            return
        if not re.fullmatch(r"wikianchor/\S+ \(.+\)", user_agent):
            self._send_error(Fault(403))
        elif fault.status or content is None:
            self._send_error(fault)
        else:
            self._send_content(content[::-1] if fault.corrupt else content, fault)

    do_HEAD = do_GET

    def _occupy_slot(self):
        server = self.server
        with server.lock:
            if server.active_count >= server.download_limit:
                server.refusal_count += 1
                return False
            server.active_count += 1
            server.max_active_count = max(server.max_active_count, server.active_count)
        if server.download_gate:
            server.download_gate.wait(60)
        time.sleep(server.delay)
        with server.lock:
            server.active_count -= 1
        return True

    def _send_error(self, fault):
        self.send_response(fault.status or 404)
        if fault.retry_after:
            self.send_header("Retry-After", fault.retry_after)
        self.end_headers()

    def _send_content(self, content, fault):
        byte_range = self.headers["Range"] if self.server.supports_range else None
        start = int(re.fullmatch(r"bytes=(\d+)-", byte_range)[1]) if byte_range else 0
        self.send_response(206 if byte_range else 200)
        if byte_range:
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content[start:][: fault.truncate_at])
        if fault.release:
            fault.release.wait(60)

    def log_message(self, *arguments):
        pass

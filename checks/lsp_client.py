"""A small client of `rbison lsp`, with one open document, for the scripts beside it."""

import json
import queue
import subprocess
import threading
from typing import Any

URI = "file:///grammar.y"
PATIENCE_SECONDS = 600


class Client:
    def __init__(self, rbison: str, text: str) -> None:
        self.server = subprocess.Popen([rbison, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.responses: queue.Queue[Any] = queue.Queue()
        self.publications: queue.Queue[Any] = queue.Queue()
        self.version = 0
        threading.Thread(target=self.listen, daemon=True).start()
        outline = {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}
        self.request("initialize", capabilities={"textDocument": outline})
        document = {"uri": URI, "languageId": "yacc", "version": 0, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.server.kill()
        self.server.wait()

    def listen(self) -> None:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
            if "id" in message:
                self.responses.put(message)
            elif message["method"] == "textDocument/publishDiagnostics":
                self.publications.put(message["params"])
        self.responses.put({"error": {"message": "the server has ended"}})

    def send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def request(self, method: str, **params: Any) -> Any:
        self.send(id=1, method=method, params=params)
        response = self.responses.get(timeout=PATIENCE_SECONDS)
        if "error" in response:
            raise RuntimeError(response["error"]["message"])
        return response["result"]

    def ask(self, method: str, **params: Any) -> Any:
        return self.request(f"textDocument/{method}", textDocument={"uri": URI}, **params)

    def insert_line(self) -> None:
        """Adds a blank line at the top."""
        self.version += 1
        top = {"line": 0, "character": 0}
        changes = [{"range": {"start": top, "end": top}, "text": "\n"}]
        params = {"textDocument": {"uri": URI, "version": self.version}, "contentChanges": changes}
        self.send(method="textDocument/didChange", params=params)

    def diagnostics(self) -> Any:
        """The first that are published for the present version."""
        while (published := self.publications.get(timeout=PATIENCE_SECONDS))["version"] != self.version:
            pass
        return published["diagnostics"]

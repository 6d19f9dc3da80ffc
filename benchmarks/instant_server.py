"""An echo server with no SDK, which starts and replies at once. On stdio, or on HTTP at the port given."""

import json
import sys


def reply(request: bytes) -> bytes:
    message = json.loads(request)
    content = [{"type": "text", "text": message["params"]["arguments"]["text"]}]
    result = {"content": content, "resultType": "complete"}
    return json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}).encode()


def serve_http(port: int) -> None:
    from socketserver import StreamRequestHandler, ThreadingTCPServer

    class Handler(StreamRequestHandler):
        def handle(self) -> None:
            length = 0
            for line in self.rfile:
                if line.lower().startswith(b"content-length:"):
                    length = int(line.partition(b":")[2])
                elif not line.strip():
                    body = reply(self.rfile.read(length))
                    head = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: %d\r\n\r\n"
                    self.wfile.write(head % len(body) + body)

    ThreadingTCPServer(("127.0.0.1", port), Handler).serve_forever()


if len(sys.argv) > 1:
    serve_http(int(sys.argv[1]))
else:
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(reply(line) + b"\n")
        sys.stdout.buffer.flush()

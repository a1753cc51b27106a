"""A widget of this process in a bare page, for tests that need a browser but not Jupyter.

Showing a table takes a fraction of the time that a notebook's cell does. The methods are those of
`hosts.Notebook`.
"""

import ast
import json
import time
from collections import deque
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.hosts import Table

#: Never fetched. A page at this address may use the clipboard.
ADDRESS = "http://127.0.0.1/plain.html"
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>A table</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><style id="style"></style>
<body style="margin: 0"><main id="main"><div class="output"></div></main><script>
let leave, queue = [], deliver = () => {}, exchanges = Promise.resolve();
window.isHeldBack = false;

/** Hands Python what the widget has sent, and the widget what Python has. */
window.exchange = () => exchanges = exchanges.then(async () => {
    const sent = isHeldBack ? [] : queue.splice(0);
    JSON.parse(await toPython(JSON.stringify(sent))).forEach(deliver);
});
(async () => {
    for (;;) await new Promise(done => setTimeout(done, 50)), leave && await exchange();
})();

window.clear = () => {
    leave?.();
    leave = undefined, queue = [], deliver = () => {};
    document.querySelector(".output").replaceChildren();
};
window.show = async (json, style) => {
    const state = JSON.parse(json), listeners = new Map(), unsaved = {};
    const of = event => listeners.get(event) ?? listeners.set(event, new Set()).get(event);
    const emit = (event, content) => [...of(event)].forEach(listener => listener(content));
    const update = changes => {
        const differs = name => JSON.stringify(state[name]) !== JSON.stringify(changes[name]);
        const changed = Object.keys(changes).filter(differs);
        Object.assign(state, changes);
        for (const name of changed) emit(`change:${name}`);
    };
    const post = message => { queue.push(message); exchange() };
    const model = {
        get: name => state[name],
        set: (name, value) => update({[name]: unsaved[name] = value}),
        save_changes: () => post({method: "update", state: unsaved}),
        send: content => post({method: "custom", content}),
        on: (event, listener) => of(event).add(listener),
        off: (event, listener) => of(event).delete(listener),
    };
    deliver = ({method, state, content}) =>
        method === "custom" ? emit("msg:custom", content) : update(state);
    const blob = new Blob([state._esm], {type: "text/javascript"});
    window.widget ??= (await import(URL.createObjectURL(blob))).default;
    document.querySelector("#style").textContent = state._css;
    const el = Object.assign(document.createElement("div"), {style});
    document.querySelector(".output").replaceChildren(el);
    leave = widget.render({model, el});
};
</script>"""


class PlainPage:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self._widget, self._outbox, self._names = None, deque(), {}
        page.on("pageerror", lambda error: self.errors.append(error))
        page.expose_function("toPython", self._exchange)
        page.route(ADDRESS, lambda route: route.fulfill(body=PAGE, content_type="text/html"))
        exec("from osmosis_widget import *", self._names)
        page.goto(ADDRESS)

    def reset(self):
        """Empties the page for the next test. That is much quicker than loading it again."""
        self._widget = None
        self.page.mouse.move(0, 0)
        if self.page.url == ADDRESS:
            self.page.evaluate("clear()")
        else:
            self.page.goto(ADDRESS)

    def open_file(self, path, html):
        """Leaves the plain page for a file with this text."""
        path.write_text(html, "utf-8")
        self.page.goto(path.as_uri())

    def _exchange(self, sent):
        for data in json.loads(sent) if self._widget else ():
            self._widget.comm.handle_msg({"content": {"data": data}, "buffers": []})
        return f"[{','.join(self._outbox.popleft() for _ in range(len(self._outbox)))}]"

    def python(self, code):
        exec(code, self._names)
        self.page.evaluate("exchange()")

    def value(self, expression):
        self.page.evaluate("exchange()")
        return json.loads(json.dumps(eval(expression, self._names)))

    def wait_until(self, condition):
        deadline = time.monotonic() + 20
        while not self.value(f"bool({condition})"):
            assert time.monotonic() < deadline, condition

    def show(self, code, style=""):
        """Shows the widget that the code ends with, in an element with this inline style."""
        self.page.evaluate("clear()")
        self._widget = None
        *statements, last = ast.parse(code).body
        exec(ast.unparse(statements), self._names)
        widget = eval(ast.unparse(last), self._names)

        def publish(kind, data=None, **_):
            if kind == "comm_msg" and widget is self._widget:
                self._outbox.append(json.dumps(data))

        widget._note_display()
        widget.comm.publish_msg = publish
        self._outbox.clear()
        self._widget = widget
        self.page.evaluate("args => show(...args)", [json.dumps(widget.get_state()), style])
        table = Table(self.page.locator(".osmosis"))
        expect(table.root).to_be_visible()
        self.page.evaluate("exchange()")  # Python has then answered the client's hello.
        return table

    @contextmanager
    def distant_kernel(self):
        """Holds back what the page sends, until the block ends."""
        self.page.evaluate("isHeldBack = true")
        try:
            yield
        finally:
            self.page.evaluate("isHeldBack = false")

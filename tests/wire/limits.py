"""What Discord's documentation demands of a request, and its OpenAPI file leaves out."""

import json
import re

from tests.wire.payloads import controls


def faults(request):
    body = request.json
    if body is None:
        return
    if request.path.endswith("/commands"):
        yield from _command_faults(body)
    elif re.search(r"/messages(/[^/]+)?$|/webhooks/", request.path) or body.get("type") in (4, 7):
        is_new = request.method == "POST" and body.get("type") != 7
        message = body.get("data", body)
        yield from _text_faults(message, may_be_empty=not is_new or bool(request.files))
        yield from _control_faults(message)
        yield from _file_faults(message, request.files)


def _text_faults(message, *, may_be_empty):
    content, embeds = message.get("content") or "", message.get("embeds") or []
    if len(content) > 2000:
        yield "the content is over 2,000 characters"
    if not (may_be_empty or content.strip() or embeds or controls(message)):
        yield "the message is empty"
    if sum(len(part or "") for embed in embeds for part in _texts(embed)) > 6000:
        yield "the embeds are over 6,000 characters"
    if not all(embed.get("image") or any(_texts(embed)) for embed in embeds):
        yield "an embed is empty"


def _texts(embed):
    yield from (embed.get("title"), embed.get("description"))
    yield from (embed.get("footer", {}).get("text"), embed.get("author", {}).get("name"))
    yield from (field[key] for field in embed.get("fields", ()) for key in ("name", "value"))


def _control_faults(message):
    found = controls(message)
    if len(message.get("components") or ()) > 5:
        yield "there are over 5 rows"
    if len({control["custom_id"] for control in found}) < len(found):
        yield "two controls share a custom_id"
    for control in found:
        if control["type"] == 2 and not ((control.get("label") or "").strip() or control.get("emoji")):
            yield "a button is blank"
        if options := control.get("options"):
            least, most = control.get("min_values", 1), control.get("max_values", 1)
            if len({option["value"] for option in options}) < len(options):
                yield "two options of a select share a value"
            if not least <= most <= len(options) or sum(bool(o.get("default")) for o in options) > most:
                yield "a select's min_values, max_values and defaults do not fit its options"
            if least == 0 and control.get("required", True):
                yield "a select that may be left empty is required"


def _file_faults(message, files):
    # A new file's id is its place in the form. An old one's is a snowflake.
    if {str(a["id"]) for a in message.get("attachments") or () if len(str(a["id"])) < 3} != set(files):
        yield "the attachments do not match the files"
    names = [name for name, _ in files.values()]
    for name in re.findall(r'"attachment://([^"]+)"', json.dumps(message)):
        if name not in names or not re.fullmatch(r"[\w.-]+\.(jpe?g|png|webp|gif)", name, re.ASCII):
            yield f"attachment://{name} is not an uploaded picture"
    for name, data in files.values():
        if not 0 < len(data) <= 10 << 20:
            yield f"{name} is empty or over 10 MiB"
        if name.endswith(".jpg") and not (data.startswith(b"\xff\xd8") and data.endswith(b"\xff\xd9")):
            yield f"{name} is not a whole JPEG"


def _command_faults(commands):
    if len(commands) > 100:
        yield "there are over 100 commands"
    yield from (
        f"/{command['name']} is over 8,000 characters" for command in commands if _size(command) > 8000
    )
    yield from _option_faults("/", commands)


def _size(node):
    own = len(node["name"]) + len(node.get("description", "")) + len(str(node.get("value", "")))
    return own + sum(map(_size, [*node.get("options", ()), *node.get("choices", ())]))


def _option_faults(path, nodes):
    if len({node["name"] for node in nodes}) < len(nodes):
        yield f"{path}: two names are the same"
    required = [bool(node.get("required")) for node in nodes]
    if required != sorted(required, reverse=True):
        yield f"{path}: a required option follows an optional one"
    for node in nodes:
        name = f"{path} {node['name']}"
        if not re.fullmatch(r"[-'\w]{1,32}", node["name"]) or node["name"] != node["name"].lower():
            yield f"{name}: the name is not allowed"
        if node.get("choices") and node.get("autocomplete"):
            yield f"{name}: it has both choices and autocomplete"
        yield from _option_faults(name, node.get("options", ()))

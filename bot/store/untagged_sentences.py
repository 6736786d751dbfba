"""The sentences in which release 0.1.0 stored people's names, without their ids.

A name is looked for only where the bot put one. The same word in someone's reason, in a season's name or
in the bot's own wording is not that person.
"""

import re
from collections.abc import Collection, Sequence

# {who} is one name, {all} is a list of them, {#} is a number and {…} is anything. Square brackets hold what
# may be missing, and round ones hold alternatives.
_RESULTS = (
    "{who} beat {who}[ by resignation| on time| by forfeit| \\((Ring|Military)\\)]",
    "{who} was awarded the game against {who}",
    "{who} drew with {who}",
    "{who} and {who} both forfeited",
    "{who} v {who} is void",
)
_IN_A_GAME = (
    "The referee’s reason: {…}",
    "{who} has called a referee: {…}",
    "{who}, as referee, looked at {who}’s hand: {…}",
    "Rated, as result {#}.\n{who}, as {…}: {#} → {#}.\n{who}, as {…}: {#} → {#}.",
    "{who} resigned.[ {all} win[s].]",
    "{who} ran out of time.[ {all} win[s].]",
    "{who} (declined|withdrew) the invitation.",
    "{who} called the game off during the bidding.",
    "{who} has withdrawn from {…}",
    "{who} is away for {#} day{…}",
    "{who} is back.",
    "{who} (withdrew|refused) the undo. The game goes on.",
    "{who} took the game back to move {#}[, with the consent of {all}]. Standing orders {…}",
    "[Moderator ]{who} (paused|resumed|reopened|rewound|declared) the game{…}",
    "[Moderator ]{who} gave {who} {#} more hour[s].",
    "[Moderator ]{who} put {who} in the place of {who}.[ The game is no longer rated.]",
    "[Moderator ]{who} awarded the game to {all}.",
    "The match stands at {who} {#}, {who} {#}. {…}",
    "The first game of the match now counts as {who} {#}, {who} {#}.",
    "The match is drawn: {who} {#}, {who} {#}.",
    "{who} wins the match: {who} {#}, {who} {#}.",
    "{who} won {…} with a bid of {…}",
)
_ON_A_SERVER = (
    "{who} calls a referee to game {#} \\({who} v {who}\\), which is paused: {…}",
    "Added: {result} \\(result {#}\\).",
    "Rejected the report that {result}.",
    "Looked at {who}’s hand in game {#}.",
    "Gave {who} {#} h more in game {#}.",
    "Awarded game {#} to {who}.",
    "Merged {who} into {who}.",
    "(Reinstated|Placed) {who} in {…}",
    "Withdrew {who} from {…}",
    "[{…}: ]Result {#} is corrected: {result}[, [un]rated][, and is to be played again]. "
    "It was: {result}.[ By {who}: {…}]",
    "{…}: Result {#} is now: {result}.",
    "{…}: {result}[, in a game played elsewhere] \\(result {#}\\).[ Entered by {who}: {…}]",
    "{…}: {result}: game {#} ended with no result{…}",
    "{…}: {who} has withdrawn. Their results {…}",
    "{…}: {who} is back, and owes {…}",
    "{…}: called off by {who}.",
    "{…}: changed by {who}: {…}",
    "{…}: the (season is over|standings have changed). (🏆 {who} is the champion!|There is no champion.)"
    "[ The tie-break decided it.][ Promoted: {all}.][ Relegated: {all}.]",
)


_AS_A_PATTERN = {
    "{who}": "(?P<who@>.{1,210}?)",
    "{all}": "(?P<all@>.+?)",
    "{#}": "-?[0-9]+",
    "{…}": "(?s:.*?)",
    "[": "(?:",
    "]": ")?",
    "(": "(?:",
    ".": r"\.",
    r"\(": r"\(",
}
_PART = re.compile("|".join(map(re.escape, _AS_A_PATTERN)))


def _compiled(sentence: str) -> re.Pattern[str]:
    whole = sentence.replace("{result}", f"({'|'.join(_RESULTS)})")
    return re.compile(_PART.sub(lambda part: _AS_A_PATTERN[part[0]].replace("@", str(part.start())), whole))


IN_A_GAME, ON_A_SERVER = ([*map(_compiled, sentences)] for sentences in (_IN_A_GAME, _ON_A_SERVER))


def with_tag(text: str, sentences: Sequence[re.Pattern[str]], names: Collection[str], tag: str) -> str:
    """With the tag wherever the bot wrote one of these names."""
    if not any(name in text for name in names):
        return text
    found = next(filter(None, (sentence.fullmatch(text) for sentence in sentences)), None)
    if found is None:
        return text
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    in_a_list = re.compile(f"(?:^|(?<=, )|(?<= and ))(?:{any_name})(?=$|, | and )")
    for group, written in reversed(found.groupdict().items()):
        start, end = found.span(group)
        if written in names:
            text = text[:start] + tag + text[end:]
        elif written and group.startswith("all"):
            text = text[:start] + in_a_list.sub(lambda _: tag, written) + text[end:]
    return text

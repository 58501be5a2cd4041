"""One spelling for every dialect: enclosed problems and solutions become LaTeX environments, and layout goes."""

import re
from collections.abc import Iterator

from unrote.benchmarks.lists.marks import HIDDEN, NUMBER, PROBLEM, STRESS, TITLE, UNSTRESS, Remarks, Unclear, quoted
from unrote.benchmarks.lists.starts import has_label

_MOST_MARKS = 100_000
_COUNTED = ("\n", "\\begin", "\\item", "\\question", "\\def", "command", "\\sol", "\\ans", "<details")

_FRONT_MATTER = re.compile(r"(?s)\A\s*(?:---\n[\w-]+:.*?\n(?:---|\.\.\.)|\+\+\+\n.*?\n\+\+\+)\n")
_TEX_COMMENT = re.compile(r"(?m)^%.*\n|(\\[\\%])|%.*")
_UNPRINTED = {
    "<!--": re.compile("-->"),
    "\\begin{comment}": re.compile(r"\\end\{comment\}"),
    "\\iffalse": re.compile(r"\\(?:fi|else)\b\n?"),
    "\\begin{thebibliography}": re.compile(r"\\end\{thebibliography\}"),
    "%%": re.compile("%%"),
}
"""Comments and the bibliography: what opens each, and what closes it."""
_ARGUMENT = r"\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}"
_LAYOUT = re.compile(
    r"(?m)\\(?:(?:maketitle|tableofcontents|(?:new|clear)page|pagebreak|noindent|(?:big|med|small)skip|[hv]fill|hrule"
    r"|centering|(?:no)?printanswers|addpoints)\b[ \t]*"
    r"|(?:label|title|author|date|vspace\*?|(?:this)?pagestyle|bibliography(?:style)?|usepackage|fillwith[a-z]*lines"
    rf"|setlength(?:{_ARGUMENT})?|[lcr](?:head|foot)){_ARGUMENT} ?)"
    r"|^ {0,3}(?:-{3,}|\*{3,}|_{3,}|\[(?:TOC|toc)\])$|\{#[\w:.-]{1,80}(?: \.[\w-]+){0,3}\}$"
)
_UNDERLINED = re.compile(r"(?m)^(?<![^\n]\n)(\w.{0,80}(?<![?.？。]))\n(?:(={3,})|-{3,})$")
_INSTRUCTIONS = re.compile(
    rf"(?im)^(?:{TITLE}|{STRESS})?(?:instructions|directions|rules|注意事项|考生须知)[.:：]?{UNSTRESS}?[.:：]?\n++"
    r"(?:(?:(?:\d{1,2}[.)、．]|[-*]) ?.*\n){1,20}+"
    r"|\\begin\{(enumerate|itemize)\}(?:(?!\\begin|\\end)[\s\S])*+\\end\{\1\})"
    r"(?=[\s\S]{0,500}?(?:^\W{0,4}1[.)、．]|\\begin\{(?:enumerate|question|problem)|(?:problem|question|题) ?1))"
)
_ANSWER_COLUMN = re.compile(r"(?im)^\|(?:[^|\n]*+\|)+? *(?:answer|solution|答案|解答) *\|.*\n\|[ :]*-")
# "Is it so? Yes." gives its answer, unless another question follows.
_BARE_VERDICT = re.compile(
    r"(?m)(?<=[?？]) ?\**(?=(?:Yes|No)\**(?:\.|, (?:because|since|as)\b|$)(?![^?？\n]{0,1000}+[?？]))"
    r"|(?:(?<=[.。?？]) ?[(（] ?|[(（] ?(?=[√×]))(Yes|No|True|False|[是否对错√×]|正确|错误) ?[)）]$"
)
_INPUT = re.compile(r"\\(?:input|include|subfile)\{([^{}\n]*)\}")
_PICTURE = re.compile(r"\\includegraphics|!\[\[|!\[[^][\n]*\]\(|<img ")
_BRACE = re.compile(r"\\[\\{}]|[{}]")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command|DeclareMathOperator|def(?![a-z]))\*? ?\{?(\\[A-Za-z]+)\}?[^{}\n]{0,40}\n?(?=\{)"
)
_THEOREM = re.compile(r"\\newtheorem\*?\{(\w+)\}(?:\[\w+\])?\{([^{}]{1,40})\}(?:\[\w+\])?")
_ENVIRONMENT = re.compile(r"\\(begin|end) ?\{(\w+)\*?\}")

_PROBLEM = re.compile(rf"(?i)(?:open|homework|hw|my)? ?(?:{PROBLEM}|prob|exer?|exr|ex|ques|题)")
_SOLUTION = re.compile(r"(?i)(?:my)?(?:solution\w*|soln?|answers?|ans|proof|pf|解答?|(?:参考)?答案|解析|证明?)")
_SPOILER = re.compile(r"(?i)\b(?:solution|answer|proof|success|done|check)s?\b|解答|答案|解析|证明$|^[解证]$")
_SOLUTION_MACRO = re.compile(r"[{\s](?:Solution|Answer|Proof|解答?|答案?|证明?|解析)[.:：}]")
_SOLUTION_COMMAND = re.compile(r"\\(?:solution|soln?|answer|ans)\b")
_FILLED = re.compile(r"\\(?:answerline|fillin)\[([^][\n]*)\](?:\[[^][\n]*\])?")
_IF_ANSWERS = re.compile(
    r"\\if(?:print|show)?(?:answer|solution)s?\b((?:(?!\\(?:if|fi\b|else\b))[\s\S])*+)\\(?:fi|else)\b"
)
_DETAILS = re.compile(
    r"<details\b[^<>]*>(?:\s*+<summary\b[^<>]*>((?:(?!</?summary)[\s\S]){0,300}+)</summary>)?|</details>"
)
_DIV = re.compile(r"(?m)^ *+:{3,}+ *+(.*)")
_CALLOUT = re.compile(
    r"(?m)^ *+(?:> ?\[!(?P<kind>\w+)\](?P<fold>-?)\+? *(?P<title>.*)(?P<quote>(?:\n *+>(?! ?\[!).*)*+)"
    r"|(?P<opener>!!!|\?\?\?\+?) (?P<name>\w+) *(?P<caption>.*)(?P<indented>(?:\n++(?:    |\t).*)*+))"
)


class Macros:
    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self._looked_up = 0

    def taken_from(self, text: str) -> str:
        """The text without its definitions."""
        pieces, last = list[str](), 0
        while found := _DEFINITION.search(text, last):
            pieces.append(text[last : found.start()])
            last = _group_end(text, found.end())
            self.definitions[found[1]] = text[found.start() : last]
        return "".join([*pieces, text[last:]])

    def used_in(self, text: str) -> list[str]:
        used, waiting = dict[str, str](), [text] if self.definitions else []
        while waiting:
            names = _COMMAND.findall(waiting.pop())
            self._looked_up += len(names)
            if self._looked_up > 10 * _MOST_MARKS:
                raise Unclear("its problems use over a million commands in all. Split it")
            new = {name: self.definitions[name] for name in names if name in self.definitions and name not in used}
            used |= new
            waiting += new.values()
        return list(used.values())


def plain(text: str, is_tex: bool, macros: Macros, remarks: Remarks) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace(HIDDEN, "").replace("\xa0", " ")
    if sum(map(text.count, _COUNTED)) > _MOST_MARKS:
        raise Unclear(f"it has over {_MOST_MARKS:,} lines and marks, the limit for a list of problems. Split it")
    text = _without_comments(text, is_tex)
    named: dict[str, str] = dict(_THEOREM.findall(text))
    text = macros.taken_from(_THEOREM.sub("", text))
    text = text.split("\\begin{document}", 1)[-1].partition("\\end{document}")[0]
    for name in _INPUT.findall(text):
        remarks.add("the files that it takes in were not read", name)
    text = _INPUT.sub("", text)
    if _ANSWER_COLUMN.search(text):
        raise Unclear("it has a table with a column of answers, which would be sent. Save the table as CSV")
    if picture := _PICTURE.search(text):
        remarks.add("pictures are not sent", quoted(text[picture.start() :]))
    text = _ENVIRONMENT.sub(lambda each: _renamed(each, named.get(each[2]) or each[2]), text)
    text = _solution_commands(text, macros)
    text = _DIV.sub(_Divs(), _CALLOUT.sub(_callout, _DETAILS.sub(_Details(), text)))
    text = _LAYOUT.sub("", _UNDERLINED.sub(lambda each: f"{'#' if each[2] else '##'} {each[1]}", text))
    if instructions := _INSTRUCTIONS.search(text, 0, 10_000):
        remarks.add("the instructions were left out", quoted(instructions[0]))
        text = text[: instructions.start()] + text[instructions.end() :]
    if re.search(r"(?m)^\**Q[:：]", text):
        text = re.sub(
            r"(?m)^(\**)(?:(Q)|A)(?=[:：])", lambda each: each[1] + ("Question" if each[2] else "Answer"), text
        )
    return _BARE_VERDICT.sub(lambda each: f"\nAnswer: {each[1] or ''}", text)


def _without_comments(text: str, is_tex: bool) -> str:
    lines = (line.strip() if is_tex else line.rstrip().lstrip("\u3000") for line in text.split("\n"))
    text = _FRONT_MATTER.sub("", "\n".join(lines) + "\n")
    if is_tex:
        text = _TEX_COMMENT.sub(r"\1", text)
    for opener, closer in _UNPRINTED.items():
        text = "".join(_outside(text, opener, closer))
    return text


def _outside(text: str, opener: str, closer: re.Pattern[str]) -> Iterator[str]:
    last = 0
    while (start := text.find(opener, last)) >= 0 and (end := closer.search(text, start + len(opener))):
        yield text[last:start]
        last = end.end()
    yield text[last:]


def _group_end(text: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(text, start):
        if not (depth := depth + (brace[0] == "{") - (brace[0] == "}")):
            return brace.end()
    raise Unclear(f"the brace at {quoted(text[start:])} is never closed")


def _enclosed(kind: str, text: str) -> str:
    return f"\\begin{{{kind}}} {text}\\end{{{kind}}}"


def _renamed(environment: re.Match[str], printed: str) -> str:
    for kind, names in (("problem", _PROBLEM), ("solution", _SOLUTION)):
        if names.fullmatch(printed) or (kind == "solution" and names.fullmatch(environment[2])):
            return f"\\{environment[1]}{{{kind}}}"
    return environment[0]


def _solution_commands(text: str, macros: Macros) -> str:
    """Such as `\\answer{…}`, the exam class's filled blanks, and any macro that prints the word "Solution"."""
    text = _IF_ANSWERS.sub(lambda each: _enclosed("solution", each[1]), text)
    text = _FILLED.sub(lambda each: "____" + _enclosed("solution", each[1]), text).replace(
        "\\CorrectChoice", "\\choice"
    )
    own = {name for name, definition in macros.definitions.items() if _SOLUTION_MACRO.search(definition)}
    pieces, last = list[str](), 0
    for command in (_COMMAND if own else _SOLUTION_COMMAND).finditer(text):
        if command.start() >= last and (command[0] in own or _SOLUTION_COMMAND.fullmatch(command[0])):
            pieces.append(text[last : command.start()])
            last = _group_end(text, command.end()) if text.startswith("{", command.end()) else command.end()
            given = text[command.end() + 1 : last - 1]
            pieces.append(_enclosed("solution", given) if given else "\nSolution: ")
    return "".join([*pieces, text[last:]])


def _callout(found: re.Match[str], is_outer: bool = True) -> str:
    """Obsidian's, or an admonition of MkDocs. One that is folded away is not for the solver's eyes."""
    kind, title = found["kind"] or found["name"], (found["title"] or found["caption"] or "").strip('"')
    body = re.sub(r"\n(?: *+> ?|    |\t)", "\n", found["quote"] or found["indented"] or "")
    if _SPOILER.search(kind) or _SOLUTION.fullmatch(title.partition(" ")[0]):
        return _enclosed("solution", body if body and _SPOILER.search(title) else title + body)
    if is_outer:
        body = _CALLOUT.sub(lambda inner: _callout(inner, False), body)
    if _PROBLEM.fullmatch(kind) or has_label(title):
        label = re.match(rf"(?i)(?:{PROBLEM}) ?({NUMBER})?[.:：]?", title)
        number, rest = (label[1] or "", title[label.end() :]) if label else ("", title)
        return f"\\begin{{problem}}{{{number}}} {rest}{body}\n\\end{{problem}}"
    return _enclosed("solution", title + body) if found["fold"] or found["opener"] == "???" else title + body


class _Details:
    """What is folded away is a solution, unless it is plainly one problem or several."""

    def __init__(self) -> None:
        self._closers: list[str] = []

    def __call__(self, tag: re.Match[str]) -> str:
        if tag[0] == "</details>":
            return self._closers.pop() if self._closers else ""
        summary = re.sub(r"<[^<>]*>", "", tag[1] or "").strip()
        if (
            not _SPOILER.search(summary)
            and not has_label(summary)
            and has_label(tag.string[tag.end() : tag.end() + 200].strip())
        ):
            self._closers.append("")
            return f"\n# {summary}\n"
        self._closers.append("\\end{solution}")
        return "\\begin{solution} "


class _Divs:
    """Pandoc's and Quarto's, such as `::: {.problem}`."""

    def __init__(self) -> None:
        self._closers: list[str] = []

    def __call__(self, fence: re.Match[str]) -> str:
        if not fence[1]:
            return self._closers.pop() if self._closers else ""
        words = re.findall(r"\w+", fence[1][:200])
        is_solution = any(map(_SOLUTION.fullmatch, words)) or "solution" in fence[1]
        kind = "solution" if is_solution else "problem" if any(map(_PROBLEM.fullmatch, words)) else None
        self._closers.append(f"\\end{{{kind}}}" if kind else "")
        return f"\\begin{{{kind}}}" if kind else ""

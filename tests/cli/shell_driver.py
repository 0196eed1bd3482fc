"""Real shells, asked what they offer for a line."""

import os
import pty
import re
import select
import subprocess

PATIENCE_SECONDS = 120
# Tab lists what is offered, a word a line, and leaves the line alone.
BASH_SETUP = """
source ./script
bind 'set completion-display-width 0' 'set page-completions off'
bind 'set completion-query-items 0' 'TAB: possible-completions'
"""
ZSH_SETUP = """
autoload -U compinit && compinit -u -D
source ./script
zstyle ':completion:*' verbose no
bindkey -e
bindkey '^I' list-choices
unsetopt always_last_prompt list_types
LISTMAX=9999
"""


def environment_for(folder):
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "TERM": "dumb", "LC_ALL": "C.UTF-8"}


def typed_into(command, folder, line):
    """Types the line and Tab on a terminal, and gives the words that are listed."""
    ours, theirs = pty.openpty()
    options = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
    with subprocess.Popen(command, cwd=folder, env=environment_for(folder), **options) as shell:

        def answer_to(keys, end):
            os.write(ours, keys.encode())
            seen = b""
            while end not in seen:
                assert select.select([ours], [], [], PATIENCE_SECONDS)[0], seen
                seen += os.read(ours, 4096)
            return seen.decode()

        try:
            answer_to("source ./setup; PS1=@''@'> '\n", b"@@> ")
            screen = answer_to(f"{line}\t\x15echo do''ne\n", b"done")
        finally:
            shell.kill()
            os.close(ours)
            os.close(theirs)
    listed = re.sub(r"\x1b\[[?\d;]*[a-zA-Z]", "", screen).partition("\n")[2]
    return listed.partition("@@> ")[0].split() if "@@> " in listed.partition("done")[0] else []


def offers(shell, folder, line):
    """`folder` holds the shell's completion, as `script`."""
    if shell == "fish":
        command = ["fish", "--no-config", "-c", "source ./script; complete -C $argv[1]", line]
        listed = subprocess.run(
            command, cwd=folder, env=environment_for(folder), capture_output=True, text=True
        )
        assert listed.stderr == ""
        return [row.split("\t")[0] for row in listed.stdout.splitlines()]
    (folder / "setup").write_text(BASH_SETUP if shell == "bash" else ZSH_SETUP)
    command = ["bash", "--norc", "-i"] if shell == "bash" else ["zsh", "--no-rcs", "-i"]
    return typed_into(command, folder, line)

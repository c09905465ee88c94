"""The prompt, typed at through a pipe. Unlike the tests that need a pseudo-terminal, these run on Windows too."""

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from dh_cli.command_names import COMMANDS
from dh_cli.commands.invoke import invoke
from dh_cli.context import Context
from dh_cli.terminal.prompt import Prompt


def typing(table, *lines):
    context = Context()
    context.log = table.path
    with create_pipe_input() as keys, create_app_session(input=keys, output=DummyOutput()):
        keys.send_text("".join(f"{line}\r" for line in (*lines, "quit")))
        Prompt(context, COMMANDS, run_command=invoke).run()


def test_lines_questions_and_commands(table, capsys):
    typing(table, "Isra rolled a 14", "b", "why fear", "undo", "restore 1 stress to nobody")

    shown = capsys.readouterr()
    assert ("Isra: 14 with Fear" in shown.out, "Fear: 5" in shown.out, table.fear) == (True, True, 4)
    assert "Hope or" in shown.out


def test_lost_lines_are_restored_from_the_prompt(table, capsys):
    older = table.path.read_bytes()
    table.play("gain 2 fear")
    table.path.write_bytes(older)

    typing(table, "gain 1 fear", "restore", "gain 1 fear")

    assert ("has lost a line" in capsys.readouterr().err, table.fear) == (True, 7)


def test_a_log_that_is_replaced_while_the_prompt_is_open_is_restored_from_it(table):
    older = table.path.read_bytes()
    table.play("gain 2 fear")
    context = Context()
    context.log = table.path
    with create_pipe_input() as keys, create_app_session(input=keys, output=DummyOutput()):
        prompt = Prompt(context, COMMANDS, run_command=invoke)
        table.path.write_bytes(older)
        prompt._take("restore")
        prompt._take("gain 1 fear")

    assert table.fear == 7

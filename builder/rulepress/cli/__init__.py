"""In: the command line. Out: files, text and an exit code. Each command is a file here that exposes `command`."""

import gc
import io
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from rulepress.call_stack import with_deep_stack

INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = sorted(file.stem for file in Path(__file__).parent.glob("[!_]*.py"))
        return [name for name in names if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (file.stem for file in Path(__file__).parent.glob("[!_]*.py")):
            return None
        return getattr(import_module(f"{__name__}.{cmd_name}"), "command", None)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not (ctx.resilient_parsing or args[0].startswith("-") or self.get_command(ctx, args[0])):
            from rulepress.diagnostics import nearest

            ctx.fail(f"There is no command `{args[0]}`. {nearest(args[0], self.list_commands(ctx), 'commands')}")
        return super().resolve_command(ctx, args)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """The whole process. Frequent collections would only slow its imports and its exit."""
        gc.set_threshold(200_000)
        try:
            return with_deep_stack(partial(super().__call__, *args, **kwargs))
        finally:
            gc.freeze()

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="rulepress")
def main() -> None:
    """Rulebooks, fillable character sheets and exact odds from one Markdown and YAML source.

    GAME is a folder, a Markdown file or a bundled game's name. Left out, it is the current folder.
    """

"""Options that are given twice. Click would take the last, where both may be meant."""

from collections import Counter

import click

_LIST = "give it once, with commas between its values"
_EACH = "run the command once for each"
_ADVICE = {
    "--pattern": 'for a win on either, write --pattern "a | b"; or else ' + _EACH,
    "--calls": "give all the calls in one text or file",
    **dict.fromkeys(("--within", "--balls", "--players", "--price", "--sold"), _LIST),
    **dict.fromkeys(
        ("--cards", "--set", "--words", "--held", "--plot", "--table", "--target", "--pack"), _EACH
    ),
}


class Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and (name := option.opts[0]) in _ADVICE:
                ctx.fail(f"{ctx.info_name} takes one {name}: {_ADVICE[name]}")
        return super().parse_args(ctx, args)

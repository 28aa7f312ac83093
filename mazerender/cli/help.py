"""The layout of --help: what most people need comes first, and the rest in named sections."""

import click

# Each section lists its options in order. A command shows those that it has.
_SECTIONS = {
    "Most used": "--output --algos --size --seed --generator --maze --graph --map --layout --at "
    "--worksheet --runs --enemies --duration --title --theme --output-dir --print --phrases",
    "The maze": "--start --goal --terrain --diagonal --shape --mask --wall --scenario",
    "Graphs and maps": "--estimates --positions --directed --travel",
    "The picture": "--resolution --scale --caption --labels --camera --view --hide --bare "
    "--transparent --logo --language --font",
    "The film": "--fps --steps-per-frame --enemy-speed --time-limit --loop --max-size --sound "
    "--audio --subtitles --notes",
    "Other options": "--key --solver-time --allow-code --dry-run --json --quiet --help",
}


class SectionedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        help_by_flag = {
            max(option.opts, key=len): option.get_help_record(ctx)
            for option in self.get_params(ctx)
        }
        for heading, flags in _SECTIONS.items():
            records = [help_by_flag.get(flag) for flag in flags.split()]
            shown = [record for record in records if record]  # a hidden option has none
            if shown:
                with formatter.section(heading):
                    formatter.write_dl(shown)


class CommandsInOrder(click.Group):
    """A group that lists its commands as they were added, and not from A to Z."""

    command_class = SectionedCommand

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

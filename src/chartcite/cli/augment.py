"""`chartcite augment`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from chartcite.cli.options import INPUT_FILE, INPUT_PATH, allow_module_option, debug_option, debugging
from chartcite.cli.training_options import needing_extra
from chartcite.errors import ChartciteError

if TYPE_CHECKING:
    from chartcite.augmentation.expansion import Recipe, Tally

_USUAL_METHODS = ("wordnet", "glossary", "typos")


@click.command()
@click.argument("sets", metavar="SET...", nargs=-1, required=True, type=INPUT_PATH)
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="A new folder for the set."
)
@click.option(
    "--times", type=click.IntRange(2, 100), default=5, show_default=True, help="Versions of a case, with its original."
)
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice([*_USUAL_METHODS, "umls", "paraphrase"]),
    help="Use only this method. Repeatable. By default: the first three, and the others if their file is given.",
)
@click.option("--wordnet", type=INPUT_PATH, help="WordNet 3's dict folder, if it is not in a usual place.")
@click.option("--umls", type=INPUT_PATH, help="Your MRCONSO.RRF, or its folder.")
@click.option("--generator", type=INPUT_FILE, help="A YAML file that names a Haystack chat generator, to paraphrase.")
@click.option(
    "--timeout", type=click.IntRange(1, 3600), default=60, show_default=True, help="Seconds to wait for a paraphrase."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Sets every choice but a chat model's.")
@allow_module_option
@click.option("--allow-remote", is_flag=True, help="Let the chat generator send patient text beyond this machine.")
@debug_option
def augment(
    sets: Sequence[Path],
    output: Path,
    times: int,
    methods: Sequence[str],
    wordnet: Path | None,
    umls: Path | None,
    generator: Path | None,
    timeout: int,
    seed: int,
    allowed_modules: Sequence[str],
    allow_remote: bool,
) -> None:
    """Expand labelled cases with reworded variants, for training.

    A SET is an ArchEHR-QA folder or XML file with its key beside it. Labels and sentence ids are kept. A rewording
    that changes a number, drug, side or negation is rejected. Exit status 1 means that some paraphrases failed.
    """
    from rich.console import Console
    from rich.progress import track

    from chartcite.pipelines.quick_import import import_haystack

    import_haystack()
    from chartcite.augmentation.expansion import Tally, expand
    from chartcite.augmentation.methods import word_recipe
    from chartcite.augmentation.sets import read_originals
    from chartcite.data.archehr import CASES_FILE, KEY_FILE, write_labelled
    from chartcite.pipelines.privacy import private

    names = _chosen(methods, umls, generator)
    if (output / CASES_FILE).exists() or (output / KEY_FILE).exists():
        raise ChartciteError(f"{output} already holds a set. Name a new folder with -o.")
    cases, tally = read_originals(sets), Tally()
    paraphrasing = _paraphrase_recipe(generator, allowed_modules, timeout) if generator else []
    with needing_extra("augment"):
        recipes = [recipe for recipe in (word_recipe(names, cases, wordnet, umls), paraphrasing) if recipe]
    output.mkdir(mode=0o700, parents=True, exist_ok=True)
    console = Console(stderr=True)
    with private(allow_remote=allow_remote, debug=debugging()):
        shown = track(cases, "Augmenting", console=console, disable=not console.is_terminal)
        expanded = list(expand(shown, recipes, tally, times=times, seed=seed))
    write_labelled(output, expanded)
    _report(len(cases), tally)
    click.echo(f"Wrote {len(expanded)} cases to {output}.", err=True)
    if tally.failed:
        raise click.exceptions.Exit(1)


def _chosen(methods: Sequence[str], umls: Path | None, generator: Path | None) -> set[str]:
    names = set(methods or _USUAL_METHODS)
    for name, option, given in (("umls", "--umls", umls), ("paraphrase", "--generator", generator)):
        if methods and (name in methods) != bool(given):
            raise ChartciteError(f"--method {name} and {option} FILE go together. Give both or neither.")
        if given:
            names.add(name)
    return names


def _paraphrase_recipe(path: Path, allowed_modules: Sequence[str], timeout: int) -> "Recipe":
    from chartcite.augmentation.paraphrase import Paraphrases
    from chartcite.pipelines.network_guard import noting_sockets
    from chartcite.runtime.chat import load_chat_generator

    with noting_sockets():
        return [Paraphrases(load_chat_generator(path, allowed_modules), timeout)]


def _report(originals: int, tally: "Tally") -> None:
    click.echo(f"originals: {originals}\nvariants: {tally.variants}\nrepeats left out: {tally.repeats}")
    click.echo(f"variants failed: {_counted(tally.failed)}")
    click.echo(f"rewordings kept: {_counted(tally.reworded)}")
    click.echo(f"rewordings rejected for a changed fact: {_counted(tally.rejected)}")


def _counted(counts: Counter[str]) -> str:
    parts = ", ".join(f"{name}: {count}" for name, count in counts.most_common())
    return f"{counts.total()} ({parts})" if counts else "0"

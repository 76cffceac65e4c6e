"""The manual's links lead somewhere, and its reference keeps up with the program."""

import re
from functools import cache
from typing import get_args

import pytest
from markdown_it import MarkdownIt
from pydantic import BaseModel

from dse.space.load import load_space
from dse.space.metrics import metrics_in
from dse.space.space import Space
from tests.conftest import ROOT
from tools.command_reference import PAGE, page_text

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = [tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor of each relative link or picture."""
    inline = [child for token in tokens_of(page) for child in token.children or ()]
    for address in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        if "://" not in address:
            path, _, anchor = address.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def keys_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from keys_in(field.annotation)
    for argument in get_args(annotation):
        yield from keys_in(argument)


def names_on(*pages):
    texts = ((DOCS / "reference" / page).read_text(encoding="utf-8") for page in pages)
    return {name for text in texts for code in re.findall(r"`+([^`]+)`+", text) for name in re.findall(r"\w+", code)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    links = links_of(page)
    assert [(file, at) for file, at in links if not file.exists() or (at and at not in anchors_of(file))] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {file for file, _ in links_of(PAGES[0])} == set()


def test_every_page_that_the_code_names_exists():
    folders = [ROOT / name for name in ("benchmarks", "dse", "firmware", "tests", "tools")]
    files = [
        file for folder in folders for file in folder.rglob("*") if file.suffix in {".py", ".c", ".h", ".S", ".toml"}
    ]
    named = {page for file in files for page in re.findall(r"docs/[\w/-]+\.md", file.read_text(encoding="utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).is_file()] == []


def test_the_page_of_commands_is_current():
    assert PAGE.read_text(encoding="utf-8") == page_text(), "run python -m tools.command_reference"


def test_the_reference_has_every_key_of_a_space_file():
    not_keys = {"path", "power_given"}
    assert set(keys_in(Space)) - not_keys - names_on("space-file.md", "chips.md") == set()


def test_the_reference_has_every_metric(tmp_path):
    (path := tmp_path / "space.toml").write_text(
        """
        chip = "stm32f767zi"
        build = { command = ["make", "{build_dir}"], elf = "{build_dir}/app.elf" }
        run.operations.NAME = { function = "step", rate = 1000 }
        """
    )
    assert set(metrics_in(load_space(path))) - {"NAME_mhz"} - names_on("formats.md") == set()

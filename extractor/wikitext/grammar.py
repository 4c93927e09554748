"""Compiles the files under data/ and the names of a site into the arrays that the kernels read."""

import re
import tomllib
from functools import cache, lru_cache
from html.entities import html5
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from extractor.arrays import BoolArray, decode_code_points
from extractor.hash_table import HashTable
from extractor.site import CATEGORY_NAMESPACE, FILE_NAMESPACE, TEMPLATE_NAMESPACE, Site
from extractor.wikitext.characters import MAX_BMP
from extractor.wikitext.inline import DISAMBIGUATION_SWITCH, PLAIN_SWITCH
from extractor.wikitext.instructions import ARGUMENT_TEXT, CHARACTER, DISAMBIGUATION, LINK_END, LINK_START, QUANTITY
from extractor.wikitext.name_table import (
    ARGUMENT,
    ENTITY,
    HIDDEN_PREFIX,
    SCHEME,
    SWITCH,
    TAG,
    TEMPLATE,
    TEMPLATE_PREFIX,
    build_name_table,
    compute_name_key,
)
from extractor.wikitext.tags import TAG_KINDS
from extractor.wikitext.templates import MAX_ALTERNATIVES, RULE_END, TemplateRules

_RULE_TOKEN = re.compile(
    r"\[\[\{(?P<target>[\w|]+)\}\||(?P<link_end>\]\])|\{(?P<argument>[\w|]+)\}|(?P<literal>.)", re.DOTALL
)
_KEYWORD_OPERATIONS = {"<disambiguation>": DISAMBIGUATION, "<quantity>": QUANTITY}
_MARKUP_CHARACTERS = [ord(character) for character in "[]{}<>|&'\n"]


class Grammar(NamedTuple):
    names: HashTable
    template_rules: TemplateRules
    is_trail: BoolArray  # by code point, for the Basic Multilingual Plane


@cache
def load_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def split_names(names: str) -> list[str]:
    """Split at white space. An underscore stands for a space within a name."""
    return [name.replace("_", " ") for name in names.split()]


@lru_cache(maxsize=16)
def compile_grammar(site: Site) -> Grammar:
    syntax = load_data("syntax")
    first_rows, template_rules = _compile_template_rules(site)
    hidden_namespaces = _get_namespace_names(site, FILE_NAMESPACE) + _get_namespace_names(site, CATEGORY_NAMESPACE)
    template_prefixes = _get_namespace_names(site, TEMPLATE_NAMESPACE) + split_names(syntax["template_modifiers"])
    switches = split_names(syntax["switches"]) + [switch.strip("_") for switch in site.behavior_switches]
    names = build_name_table(
        {
            TAG: {name: TAG_KINDS.index(kind) for kind, names in syntax["tags"].items() for name in names.split()},
            HIDDEN_PREFIX: dict.fromkeys([*hidden_namespaces, *site.all_language_prefixes], 1),
            TEMPLATE_PREFIX: dict.fromkeys(template_prefixes, 1),
            TEMPLATE: first_rows,
            ARGUMENT: {str(position): position for position in range(1, 10)},
            SWITCH: dict.fromkeys(switches, PLAIN_SWITCH) | {"DISAMBIG": DISAMBIGUATION_SWITCH},
            ENTITY: {name[:-1]: ord(text) for name, text in html5.items() if name[-1] == ";" and len(text) == 1},
            SCHEME: dict.fromkeys(get_url_schemes(site), 1),
        }
    )
    is_trail = np.zeros(MAX_BMP + 1, np.bool_)
    all_characters = decode_code_points(np.arange(MAX_BMP, dtype=np.uint32))
    is_trail[list(map(ord, site.link_trail_pattern.findall(all_characters)))] = True
    is_trail[_MARKUP_CHARACTERS] = False  # a trail must not extend into another construct
    return Grammar(names, template_rules, is_trail)


def get_url_schemes(site: Site) -> list[str]:
    """Return the URL schemes that need no // after their colon."""
    return split_names(load_data("syntax")["schemes"]) + list(site.url_schemes)


def _get_namespace_names(site: Site, namespace_id: int) -> list[str]:
    return [name for name, other_id in site.namespace_ids.items() if other_id == namespace_id]


def _compile_template_rules(site: Site) -> tuple[dict[str, int], TemplateRules]:
    """Return the first row of each template's rule, and the rows of all rules. The site's own rules take precedence."""
    rules = [("<disambiguation>", list(site.disambiguation_templates))]
    rules += [(f"{{{argument}}}", [name]) for name, argument in site.inline_templates]
    for group in (site.primary_language, "common"):
        rules += [(rule, split_names(names)) for rule, names in load_data("templates").get(group, {}).items()]
    rows: list[list[int]] = []
    first_rows: dict[str, int] = {}
    for rule, names in rules:
        first_rows |= {name: len(rows) for name in names if name not in first_rows}
        rows += [*_compile_rule(rule), _create_row(RULE_END)]
    return first_rows, np.array(rows, np.int64)


def _compile_rule(rule: str) -> list[list[int]]:
    if rule in _KEYWORD_OPERATIONS:
        return [_create_row(_KEYWORD_OPERATIONS[rule])]
    tokens = list(_RULE_TOKEN.finditer(rule))
    arguments = [token for token in tokens if token["argument"]]
    rows = []
    for token in tokens:
        if token["target"]:
            rows.append(_create_row(LINK_START, token["target"]))
        elif token["link_end"]:
            rows.append(_create_row(LINK_END))
        elif token["argument"]:
            rows.append(_create_row(ARGUMENT_TEXT, token["argument"]))
        else:
            conditions = [other for other in arguments if other.start() > token.start()] or arguments[-1:]
            rows.append(_create_row(CHARACTER, conditions[0]["argument"] if conditions else "", ord(token["literal"])))
    return rows


def _create_row(operation: int, alternatives: str = "", value: int = 0) -> list[int]:
    names = [name for name in alternatives.split("|") if name]
    keys = [int(name) if re.fullmatch("[1-9]", name) else compute_name_key(ARGUMENT, name) for name in names]
    return [operation, value, *keys, *[0] * (MAX_ALTERNATIVES - len(keys))]

import pkgutil
from importlib import import_module

import pytest
from haystack import Pipeline, component
from haystack.components.rankers import MetaFieldRanker

from chartcite import components
from chartcite.errors import ChartciteError
from chartcite.pipelines import load_pipeline
from chartcite.pipelines.source import preset_names

YAML = """\
components:
  splitter:
    type: chartcite.components.sentence_splitter.SentenceSplitter
  interpreter:
    type: chartcite.components.question_interpreter.QuestionInterpreter
    init_parameters:
      max_words: 15
  first:
    type: user_stages.FirstSentence
connections:
  - {sender: splitter.cases, receiver: interpreter.cases}
  - {sender: interpreter.cases, receiver: first.cases}
"""
NESTED = [
    "first.type=chartcite.components.haystack_ranker.HaystackRanker",
    "first.ranker.type=haystack.components.rankers.MetaFieldRanker",
    "first.ranker.meta_field=date",
]


@pytest.fixture
def load(tmp_path):
    def load(*overrides, text=YAML, allowed=("user_stages",)):
        (tmp_path / "mine.yaml").write_text(text)
        return load_pipeline(tmp_path / "mine.yaml", overrides, allowed_modules=allowed)

    return load


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("connections:", "conections:", "line 10: unknown key 'conections'. Did you mean 'connections'"),
        ("init_parameters", "init_params", "line 6: unknown key 'init_params'. Did you mean 'init_parameters'"),
        ("max_words", "max_word", "line 7: unknown parameter 'max_word'. Did you mean 'max_words'"),
        ("15", "many", "line 7: 'max_words' must be int"),
        ("15", "true", "line 7: 'max_words' must be int"),
        ("15", "0", "line 4: .*at least 1"),
        ("SentenceSplitter", "SentenceSpliter", "line 3: .*Did you mean .*SentenceSplitter'"),
        ("sentence_splitter", "sentence_spliter", "line 3: .*Did you mean .*sentence_splitter.SentenceSplitter'"),
        ("chartcite.components.sen", "chartcit.components.sen", "line 3: .*Did you mean 'chartcite.*Splitter'"),
        ("user_stages.FirstSentence", "haystack.components.rankrs.X", "line 9: .*'haystack.components.rankers'"),
        ("user_stages.FirstSentence", "chartcite.components.stage.Stage", "line 8: .*@component"),
        ("user_stages.FirstSentence", "subprocess.Popen", "line 9: .*--allow-module subprocess"),
        ("receiver: first", "receiver: frist", "line 12: .*Did you mean 'first.cases'"),
        ("sender: splitter.cases", "sender: splitter.case", "line 11: .*Did you mean 'splitter.cases'"),
        ("receiver: first", "reciever: first", "line 12: .*Did you mean 'receiver'"),
        ("  - {sender: interpreter.cases, receiver: first.cases}", "", "line 8: .*splitter, first"),
        ("  first:", "  splitter:", "line 8: 'splitter' is given twice"),
        ("  first:", "\tfirst:", "line 8: not valid YAML"),
        ("15", "!!python/name:os.getcwd", "line 7: not valid YAML"),
        ("connections:", "metadata: {format: 2}\nconnections:", "line 10: .*Upgrade"),
        ("connections:", "max_runs_per_component: lots\nconnections:", "line 10: .*must be int"),
        ("connections:", "metadata: &a {a: *a}\nconnections:", "anchors"),
        (YAML, "", "expected a mapping"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_the_fix(load, right, wrong, message):
    with pytest.raises(ChartciteError, match=message) as refusal:
        load(text=YAML.replace(right, wrong))
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("interpeter.max_words=3", "--set interpeter.max_words: .*Did you mean 'interpreter'"),
        ("interpreter.maxwords=3", "--set interpreter.maxwords: .*Did you mean 'max_words'"),
        ("interpreter.max_words=few", "must be int"),
        ("interpreter.max_words.x=1", "single value"),
        ("max_words=3", "stage.parameter=value"),
        ("first.ranker.top=3", "--set first.ranker.top: .*Did you mean 'top_k'"),
    ],
)
def test_a_bad_override_is_refused(load, override, message):
    with pytest.raises(ChartciteError, match=message):
        load(*NESTED, override)


@pytest.mark.parametrize("text", ["Answer: {question}", "{context}", "007", "no", "a # b", "a=b", ""])
def test_an_override_of_a_text_parameter_stays_as_typed(load, text):
    assert load(f"first.label={text}").stages["first"].label == text


def test_overrides_reach_lists_mappings_and_nested_components(load):
    stage = load("first.weights=[1, 1e-3]", "first.options.a.b=2").stages["first"]
    assert (stage.weights, stage.options) == ([1, 0.001], {"a": {"b": 2}})
    ranker = load(*NESTED, "first.ranker.top_k=2").stages["first"].ranker
    assert (ranker.meta_field, ranker.top_k) == ("date", 2)


def test_a_module_that_was_not_allowed_is_not_imported(load, tmp_path):
    (tmp_path / "stray.py").write_text("raise SystemExit('imported')")
    with pytest.raises(ChartciteError, match="--allow-module stray"):
        load("first.type=stray.Stage")


def test_an_unknown_preset_suggests_the_nearest():
    with pytest.raises(ChartciteError, match="Did you mean 'quote'"):
        load_pipeline("qoute")


def test_the_digest_follows_effective_settings_not_their_spelling(load):
    plain = load().digest
    assert load(text="# A comment.\n" + YAML.replace("max_words: 15", "")).digest == plain
    assert load("interpreter.max_words=14").digest != plain
    assert load(f"first.label={'long ' * 2000}").digest != plain


@pytest.mark.parametrize("named", ["model", "model/config.json"])
def test_the_digest_follows_the_contents_of_named_files_and_folders(load, tmp_path, named):
    (tmp_path / "model").mkdir()
    digests = []
    for content in ("1", "2", "1"):
        (tmp_path / "model/config.json").write_text(content)
        digests.append(load(f"first.label={tmp_path / named}").digest)
    assert digests[0] == digests[2] != digests[1]


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_survives_haystacks_own_yaml_round_trip(name, tmp_path):
    preset = load_pipeline(name)
    (tmp_path / "dumped.yaml").write_text(preset.haystack.dumps())
    assert load_pipeline(tmp_path / "dumped.yaml").digest == preset.digest


def own_components():
    for module in pkgutil.iter_modules(components.__path__, "chartcite.components."):
        import_module(module.name)
    return [cls for name, cls in component.registry.items() if name.startswith("chartcite.")]


@pytest.mark.parametrize("cls", own_components())
def test_every_component_keeps_each_setting_through_yaml(cls):
    stage = cls(MetaFieldRanker("date")) if cls.__name__ == "HaystackRanker" else cls()
    pipeline = Pipeline()
    pipeline.add_component("stage", stage)
    assert Pipeline.loads(pipeline.dumps(), allowed_modules=["chartcite"]).to_dict() == pipeline.to_dict()
    # Haystack would silently write the default for a setting that is not stored under its own name.
    assert all(hasattr(stage, name) for name in pipeline.to_dict()["components"]["stage"]["init_parameters"])

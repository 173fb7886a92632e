import logging
import warnings
from unittest.mock import MagicMock

import pytest
from haystack import tracing
from haystack.telemetry import _telemetry
from user_stages import scripted_pipeline

from chartcite.pipelines import run_cases


def careless(cases):
    logging.getLogger("mine").error(cases[0].notes[0].text)
    warnings.warn(cases[0].notes[0].text, stacklevel=1)
    return cases


def test_a_host_programs_telemetry_and_tracer_get_nothing_and_are_restored(tmp_path, make_case, monkeypatch):
    telemetry, tracer = MagicMock(), MagicMock()
    monkeypatch.setattr(_telemetry, "telemetry", telemetry)
    monkeypatch.setattr(tracing.tracer, "actual_tracer", tracer)
    [case] = run_cases(scripted_pipeline(tmp_path), [make_case()])
    assert case.status == "answered"
    assert not telemetry.send_event.called
    assert not tracer.trace.called
    assert (_telemetry.telemetry, tracing.tracer.actual_tracer) == (telemetry, tracer)


def test_a_stages_logs_and_warnings_are_dropped(tmp_path, make_case, caplog, recwarn):
    caplog.set_level(logging.DEBUG)
    list(run_cases(scripted_pipeline(tmp_path, careless), [make_case()]))
    logging.getLogger("mine").error("afterwards")
    assert "Aspirin" not in caplog.text + "".join(str(warning.message) for warning in recwarn)
    assert "afterwards" in caplog.text


def test_a_failure_leaves_no_snapshot(tmp_path, make_case, monkeypatch):
    monkeypatch.setenv("HAYSTACK_PIPELINE_SNAPSHOT_SAVE_ENABLED", "true")
    monkeypatch.setenv("HOME", str(tmp_path))
    pipeline = scripted_pipeline(tmp_path, lambda cases: 1 / 0)
    with pytest.raises(Exception, match="division by zero"):
        list(run_cases(pipeline, [make_case()], debug=True))
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["scripted.yaml"]

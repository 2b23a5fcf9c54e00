import json
import shlex

from click.testing import CliRunner

from rulewright.cli import main


def run(line, *more, status=0, typed=None):
    result = CliRunner().invoke(main, [*shlex.split(line), *map(str, more)], typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(line, *more, status=0):
    return json.loads(run(line, *more, "--json", status=status).stdout)


def refusal(line, *more):
    result = run(line, *more, status=2)
    assert not result.stdout
    return result.stderr

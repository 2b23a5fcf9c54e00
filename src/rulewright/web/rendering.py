"""Templates to HTML. Everything is escaped unless it is our own markup."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from rulewright.chance.distribution import percent
from rulewright.kit.names import counted, listed
from rulewright.kit.odds import wording


@cache
def _environment(package: str | None) -> Environment:
    packages = ["rulewright.web", "rulewright.kit", *([package] if package else [])]
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(each) for each in packages]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(percent=percent, wording=wording, counted=counted, listed=listed)
    return environment


def render(template: str, package: str | None = None, /, **variables: object) -> str:
    """Fill a template of the web layer, of the kit, or of a game's `package`."""
    return _environment(package).get_template(template).render(variables)


def page(template: str, status: int = 200, /, **variables: object) -> HTMLResponse:
    return HTMLResponse(render(template, **variables), status)

"""doctor."""

import sys

from companion.app import App
from companion.cli import output
from companion.cli.base import command, pass_app
from companion.daemon.doctor import examine
from companion.views.doctor import doctor_json, doctor_page, problems


@command("doctor", example="doctor")
@pass_app
def doctor(app: App) -> None:
    """Check settings, tables, database, Open-Meteo, daemon and posts, and say what to do.

    Exits with 1 if there is a problem.
    """
    app.warn = lambda message: None  # each is among the findings
    findings = examine(app)
    output.show(doctor_json(findings), doctor_page(findings))
    sys.exit(1 if problems(findings) else 0)

from contextlib import ExitStack

from companion.daemon.run import Daemon
from companion.health.daemon_log import DaemonLog
from companion.web.running import running_server
from companion.web.server import serving
from tests.web.ports import free_port


def test_the_daemon_waits_quietly_for_the_port_and_follows_the_public_url(user):
    user.run(f"config set serve_port {free_port()}")
    user.run("config set serve true")
    app, said = user.app(), []
    daemon = Daemon(app, DaemonLog(app, said.append))
    daemon._sleep = lambda seconds: None
    with daemon.web:
        with serving(user.app()):
            assert daemon.runner.tick(daemon._serve).faults == ()
        assert said == []
        daemon.runner.tick(daemon._serve)
        assert running_server(app).public_url == ""
        user.run("config set public_url https://weather.example")
        daemon.runner.tick(daemon._serve)
        assert running_server(app).public_url == "https://weather.example"


def test_the_daemon_takes_the_port_in_the_tick_in_which_it_is_let_go(user):
    user.run(f"config set serve_port {free_port()}")
    user.run("config set serve true")
    app = user.app()
    daemon = Daemon(app, DaemonLog(app, lambda line: None))
    with daemon.web, ExitStack() as opened:
        opened.enter_context(serving(user.app()))
        daemon._sleep = lambda seconds: opened.close()
        daemon.runner.tick(daemon._serve)
        assert daemon.serving and running_server(app)

import os
import subprocess
import sys


def import_frontend(folder):
    environment = {k: v for k, v in os.environ.items() if k != "PYGAME_HIDE_SUPPORT_PROMPT"}
    script = "import sys; sys.path.insert(0, sys.argv[1]); import ecsarcade.frontend"
    command = [sys.executable, "-c", script, str(folder)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_pygame_prints_no_banner(tmp_path):
    result = import_frontend(tmp_path)
    assert (result.returncode, result.stdout) == (0, "")


def test_plain_pygame_is_refused_with_the_repair(tmp_path):
    (tmp_path / "pygame.py").touch()
    errors = import_frontend(tmp_path).stderr
    assert "pygame is installed over pygame-ce" in errors
    assert "pip install pygame-ce" in errors

"""The expert of release 803ca94 as a batch player. That commit's code runs in another process."""

import pickle
import subprocess
import sys
from tempfile import TemporaryDirectory

import numpy as np

from tests.helpers import ROOT

COMMIT = "803ca94"
_SERVER = """
import pickle, sys
from game.opponent.batch.knowledge import Knowledge
from game.opponent.expert.appraisal import trained
while request := pickle.load(sys.stdin.buffer):
    pickle.dump(getattr(trained(), request[0])(Knowledge(*request[1])), sys.stdout.buffer)
    sys.stdout.flush()
"""


class ReleasedExpert:
    def __enter__(self):
        self.folder = TemporaryDirectory()
        code = subprocess.check_output(["git", "archive", COMMIT, "game"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=code, cwd=self.folder.name, check=True)
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        self.process = subprocess.Popen(
            [sys.executable, "-c", _SERVER], cwd=self.folder.name, **pipes
        )
        return self

    def __exit__(self, *error):
        self.process.communicate(pickle.dumps(None))
        self.folder.cleanup()

    def takes(self, seats):
        return self._ask("takes", seats)

    def throws(self, seats):
        return self._ask("throws", seats)

    def _ask(self, question, seats):
        fields = np.array(seats)[: seats._fields.index("against") + 1]  # It knows no later ones.
        pickle.dump((question, fields), self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

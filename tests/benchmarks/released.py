"""The expert of release 803ca94 as a batch policy. That commit's code runs in another process."""

import pickle
import sys
from subprocess import PIPE, Popen, check_output, run
from tempfile import TemporaryDirectory

import numpy as np

from tests.helpers import ROOT

COMMIT = "803ca94"
# This runs in a checkout of that commit, so it uses the names that the code had then.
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
        code = check_output(["git", "archive", COMMIT, "game"], cwd=ROOT)
        run(["tar", "-x"], input=code, cwd=self.folder.name, check=True)
        command = [sys.executable, "-c", _SERVER]
        self.process = Popen(command, cwd=self.folder.name, stdin=PIPE, stdout=PIPE)
        return self

    def __exit__(self, *error):
        self.process.communicate(pickle.dumps(None))
        self.folder.cleanup()

    def choose_takes(self, obs):
        return self._call("takes", obs)

    def choose_discards(self, obs):
        return self._call("throws", obs)

    def _call(self, method, obs):
        # That release has only the fields up to `opponent_kind`.
        fields = np.array(obs)[: obs._fields.index("opponent_kind") + 1]
        pickle.dump((method, fields), self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

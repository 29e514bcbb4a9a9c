"""Chromium and WebKit behind one interface of gestures, for the clumsy player."""

import time
from pathlib import Path

from playwright.sync_api import Error

EYES = Path(__file__).with_name("eyes.js").read_text()
_LOOK = "window.eyes && document.readyState == 'complete' ? eyes.look() : null"
_RESTING, _PRESSING = 0, 1


class Chromium:
    def __init__(self, page, has_touch):
        self.page, self.has_touch = page, has_touch
        self.devtools = page.context.new_cdp_session(page)
        page.add_init_script(EYES)

    def look(self):
        try:
            return self.page.evaluate(_LOOK)
        except Error:  # Another page is loading.
            return None

    def press(self, points, seconds):
        """Press at the first point, move through the others, and release after `seconds`."""
        for index, point in enumerate(points):
            if self.has_touch:
                self._touch("touchMove" if index else "touchStart", _PRESSING, point)
            else:
                self.page.mouse.move(*point)
                if not index:
                    self.page.mouse.down()
            time.sleep(seconds / len(points))
        if self.has_touch:
            self._touch("touchEnd", _PRESSING, points[-1])
        else:
            self.page.mouse.up()

    def rest_finger(self, point):
        self._touch("touchStart", _RESTING, point)

    def lift_finger(self, point):
        self._touch("touchEnd", _RESTING, point)

    def _touch(self, kind, finger, point):
        touch = {"id": finger, "x": point[0], "y": point[1]}
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def open(self, address):
        self.page.goto(address)

    def reload(self):
        self.page.reload()

    def back(self):
        self.page.go_back()


class WebKitMouse:
    """Drives WebKit by mouse only, because Debian's build has no touch input."""

    has_touch = False

    def __init__(self, driver):
        self.driver = driver

    def look(self):
        script = f"if (document.readyState == 'complete') {{ {EYES} }} return {_LOOK}"
        return self.driver.send("/execute/sync", script=script, args=[])

    def press(self, points, seconds):
        pause = {"type": "pause", "duration": int(1000 * seconds / len(points))}
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        actions = [moves[0], {"type": "pointerDown", "button": 0}, pause]
        for move in moves[1:]:
            actions += [move, pause]
        actions.append({"type": "pointerUp", "button": 0})
        self.driver.send("/actions", actions=[{"type": "pointer", "id": "1", "actions": actions}])

    def resize(self, width, height):
        self.driver.resize(width, height)

    def open(self, address):
        self.driver.send("/url", url=address)

    def reload(self):
        self.driver.send("/refresh")

    def back(self):
        self.driver.send("/back")

from django.db import models
from django.utils import timezone


class Message(models.Model):
    """A visitor's feedback. The form promises anonymity, so store nothing about the sender."""

    text = models.TextField()
    day = models.DateField(default=timezone.localdate)
    is_read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Message {self.pk}, {self.day}"


class Note(models.Model):
    """The site owner's public reply to feedback, shown on the About page under "You asked"."""

    text = models.TextField()
    day = models.DateField(default=timezone.localdate)

    def __str__(self) -> str:
        return f"Note {self.pk}, {self.day}"

from django.db import models


class Receipt(models.Model):
    """The hash of a form that has been processed. For privacy, it has no date, order or player."""

    # Part of the hash is the primary key, so new rows overwrite old ones and none has to expire.
    slot = models.IntegerField(primary_key=True)
    digest = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Receipt {self.slot}"

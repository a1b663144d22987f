"""What the name of a sheet, or of a block of rows, says about its samples."""

import re

from pcastudio.core.data.roles.words import is_sure_summary, names_spread, plain_words

_OTHER_SET = re.compile(
    r"(?<![a-z])[xy]?(?:test(?:s|ing|e)?|valid(?:ation|acion|acao|ate)?|predict(?:ion)?s?|unknowns?|new|external)"
    r"(?:set|data|samples)?(?![a-z])|测试|验证|预测|未知|待测"
)
_TRAINING_SET = re.compile(r"(?<![a-z])[xy]?(?:train|calib)|训练|校正|建模")
_SET = re.compile(
    r"(?:train(?:ing)?|calibration|test(?:ing)?|validation|prediction)(?: ?set)?"
    r"|(?:训练|校正|建模|测试|验证|预测)(?:集|组|样本|样品)?"
)
_WORKINGS = re.compile(r"\b(?:(?:auto)?scaled|standardi[sz]ed|z ?scores?)\b|标准化")


def is_test_sheet(name: str) -> bool:
    return bool(_OTHER_SET.search(plain_words(name.replace("(", " "))))


def is_unnamed_sheet(name: str) -> bool:
    """Only numbered, as the spreadsheet program made it."""
    return bool(
        re.fullmatch(r"(?:sheet|tabelle|feuil|hoja|planilha|foglio|лист|工作表|表单?|附件) ?\d+", plain_words(name))
    )


def is_training_sheet(name: str) -> bool:
    return bool(_TRAINING_SET.search(plain_words(name.replace("(", " "))))


def names_set(label: str) -> bool:
    """Such as train, Test set or 验证集, and nothing more."""
    return bool(_SET.fullmatch(plain_words(label)))


def is_workings_sheet(name: str) -> bool:
    """Such as Means, SD or Scaled."""
    return is_sure_summary(name) or names_spread(name) or bool(_WORKINGS.search(plain_words(name)))

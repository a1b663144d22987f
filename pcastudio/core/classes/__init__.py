"""Which class a sample belongs to, or that it belongs to none, and how far to trust that."""

from pcastudio.core.classes.classifier import Classifier
from pcastudio.core.classes.confusion_matrix import Confusion, confusion
from pcastudio.core.classes.fitting import fit_classifier
from pcastudio.core.classes.judgement import NONE_OF_THESE, Judgement
from pcastudio.core.classes.trust import Trust

__all__ = ["NONE_OF_THESE", "Classifier", "Confusion", "Judgement", "Trust", "confusion", "fit_classifier"]

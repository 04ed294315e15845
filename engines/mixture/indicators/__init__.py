"""The kinds of indicator that a mixture can hold. A new kind is one file here, and one entry in `BLOCKS`."""

from engines.mixture.indicators.block import Block
from engines.mixture.indicators.categorical import Categorical
from engines.mixture.indicators.gaussian import Gaussian
from engines.mixture.indicators.joint import Joint
from engines.mixture.indicators.ordinal import Ordinal

BLOCKS: list[type[Block]] = [Categorical, Ordinal, Joint, Gaussian]

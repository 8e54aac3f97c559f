"""Images, through Pillow: every one in the file. Dark is ink, and transparent is background."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from hoptui.files.formats.sheet import Block, Sheet, check_size
from hoptui.model import HoptuiError
from hoptui.model.patterns import MAX_CELLS, Array, Shape, size_text

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP")
_NEXT_NETPBM = re.compile(rb"(?=P[1-6]\s(?:\s|#.*+)*+\d++\s++\d++\s)")
_PLAIN_PBM_EXTRAS = re.compile(rb"^P1(?:\s|#.*+)++\d++\s++\d++|#.*+|\s++")


def read_images(data: bytes, shape: Shape | None, light: bool) -> Sheet:
    blocks: list[Block] = []
    try:
        for image in _images(data):
            size = size_text(image.size[::-1])
            if not shape and image.width * image.height > MAX_CELLS:
                raise HoptuiError(
                    f"the image is {size}, over 512x512. Scale it, as with --size 64x64."
                )
            blocks.append(Block(_ink(image, shape, light)))
            check_size(len(blocks), len(blocks) * blocks[0].cells.size)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise HoptuiError("the image has too many pixels to open. Make it smaller.") from None
    except HoptuiError:
        raise
    except UnidentifiedImageError:
        raise HoptuiError("this is not an image that hoptui knows. Save it as PNG.") from None
    except Exception as error:  # each of Pillow's decoders fails in its own way
        raise HoptuiError(f"the image is damaged ({error}). Save it again.") from None
    scaled = f"scaled from {size}" if shape and size != size_text(shape) else ""
    return Sheet(blocks, ("light", "dark") if light else ("dark", "light"), True, remark=scaled)


def _images(data: bytes) -> Iterator[Image.Image]:
    """Pillow reads only the first of several Netpbm images, and only the cells that it needs."""
    for piece in filter(None, _NEXT_NETPBM.split(data) if _NEXT_NETPBM.match(data) else [data]):
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(piece), formats=FORMATS)
        if (
            piece[:2] == b"P1"
            and len(_PLAIN_PBM_EXTRAS.sub(b"", piece)) > image.width * image.height
        ):
            raise ValueError("it has more cells than its header says")
        # A camera's JPEG may hold a preview as a second frame.
        yield from [image] if image.format == "MPO" else ImageSequence.Iterator(image)


def _ink(image: Image.Image, shape: Shape | None, light: bool) -> Array:
    if shape:
        image.draft(None, (4 * max(shape),) * 2)  # a JPEG can decode at a fraction
    grey = _grey(ImageOps.exif_transpose(image), "black" if light else "white").convert("F")
    cells = np.asarray(grey.resize(shape[::-1], Image.Resampling.BOX) if shape else grey)
    # Half way between the extremes, so that thin or pale strokes survive the scaling.
    darkest, lightest = cells.min(), cells.max()
    middle = (darkest + lightest) / 2 if lightest - darkest > 1e-3 else 128
    ink: Array = cells > middle if light else cells < middle
    return ink


def _grey(image: Image.Image, ground: str) -> Image.Image:
    if image.mode[0] in "IF":  # deeper than 8 bits, which a conversion would clip
        deep = np.array(image, np.float32)
        deep[deep == image.info.get("transparency")] = 65535 * (ground == "white")
        return Image.fromarray(deep)
    if not image.has_transparency_data:
        return image.convert("L")
    drawn = image.convert("RGBA")
    grey = Image.alpha_composite(Image.new("RGBA", image.size, ground), drawn).convert("L")
    alpha = drawn.getchannel("A")
    if len(set(grey.getextrema())) == 1 < len(set(alpha.getextrema())):  # white on nothing
        return ImageOps.invert(alpha) if ground == "white" else alpha
    return grey

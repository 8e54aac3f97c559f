"""Images, through Pillow: every one in the file. Dark is ink, and transparent is background."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from hoptui.base.errors import HoptuiError
from hoptui.files.formats.sheet import CellBlock, Sheet, check_size
from hoptui.model.patterns import MAX_CELLS, Array, Shape, size_text

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP")
_NEXT_NETPBM = re.compile(rb"(?=P[1-6]\s(?:\s|#.*+)*+\d++\s++\d++\s)")
_NOT_BITS = re.compile(rb"^P1(?:\s|#.*+)++\d++\s++\d++|#.*+|\s++")


def read_images(data: bytes, shape: Shape | None, light: bool) -> Sheet:
    blocks: list[CellBlock] = []
    for image in _images(data):
        size = size_text(image.size[::-1])
        if not shape and image.width * image.height > MAX_CELLS:
            raise HoptuiError(f"the image is {size}, over 512x512. Scale it, as with --size 64x64.")
        blocks.append(CellBlock(_ink(image, shape, light)))
        check_size(len(blocks), len(blocks) * blocks[0].cells.size)
    scaled = f"scaled from {size}" if shape and size != size_text(shape) else ""
    symbols = ("light", "dark") if light else ("dark", "light")
    return Sheet(blocks, symbols, blocks[0].cells.shape, remark=scaled)


def _images(data: bytes) -> Iterator[Image.Image]:
    """Pillow reads only the first of several Netpbm images, and only the cells that it needs."""
    for piece in _NEXT_NETPBM.split(data)[1:] if _NEXT_NETPBM.match(data) else [data]:
        try:
            with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
                image = Image.open(BytesIO(piece), formats=FORMATS)
        except (Image.DecompressionBombWarning, Image.DecompressionBombError):
            raise HoptuiError("the image has too many pixels to open. Make it smaller.") from None
        except UnidentifiedImageError:
            raise HoptuiError("this is not an image that hoptui knows. Save it as PNG.") from None
        if piece[:2] == b"P1" and len(_NOT_BITS.sub(b"", piece)) > image.width * image.height:
            raise HoptuiError("the file is damaged: it has more cells than its header says.")
        # A camera's JPEG may hold a preview as a second frame.
        yield from [image] if image.format == "MPO" else ImageSequence.Iterator(image)


def _ink(image: Image.Image, shape: Shape | None, light: bool) -> Array:
    image.draft(None, shape and (4 * max(shape),) * 2)  # a JPEG can decode at a fraction
    image = ImageOps.exif_transpose(image)
    deep = image.mode[0] in "IF"  # over 8 bits, which a conversion would clip
    grey = np.array(image if deep else image.convert("L"), np.float32)
    if image.has_transparency_data:  # that is beyond any shade, so that white on nothing is ink
        alpha = np.array(image.convert("RGBA").getchannel("A"), np.float32) / 255
        clear = grey == image.info["transparency"] if deep else 1 - alpha
        grey += clear * ((-1 if light else 65536 if deep else 256) - grey)
    if shape:
        grey = np.array(Image.fromarray(grey).resize(shape[::-1], Image.Resampling.BOX))
    # Half way between the extremes, so that thin or pale strokes survive the scaling.
    middle = (grey.min() + grey.max()) / 2 if np.ptp(grey) > 1e-3 else 128
    return np.asarray(grey > middle if light else grey < middle)

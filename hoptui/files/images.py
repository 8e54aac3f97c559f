"""Images in, through Pillow: dark is ink, and transparent is background."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from hoptui.files.hints import Found, Hints
from hoptui.model.errors import HoptuiError
from hoptui.model.patterns import MAX_CELLS, Array

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP")


def read_image(data: bytes, hints: Hints) -> Found:
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=FORMATS)
        size = "x".join(map(str, image.size))
        if not hints.shape and image.width * image.height > MAX_CELLS:
            raise HoptuiError(f"the image is {size}, over 512x512. Scale it, as with --size 64x64.")
        grey = _grey(image, hints)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise HoptuiError("the image has too many pixels to open. Make it smaller.") from None
    except HoptuiError:
        raise
    except UnidentifiedImageError:
        raise HoptuiError("this is not an image that hoptui knows. Save it as PNG.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise HoptuiError(f"the image is damaged ({error}). Save it again.") from None
    darkest, lightest = int(grey.min()), int(grey.max())
    # Half way, so that thin or pale strokes survive the scaling.
    threshold = (darkest + lightest) / 2 if lightest - darkest > 32 else 128
    scaled = f"scaled from {size}, " if grey.shape[::-1] != image.size else ""
    return Found((grey < threshold)[None], [""], f"{scaled}dark is ink")


def _grey(image: Image.Image, hints: Hints) -> Array:
    if hints.shape:
        image.draft(None, (4 * max(hints.shape),) * 2)  # a JPEG can decode at a fraction
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # converting 16 bits would clip them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L")
    if hints.shape:
        image = image.resize(hints.shape[::-1], Image.Resampling.BOX)
    return np.asarray(image)

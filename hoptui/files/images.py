"""Images in, through Pillow: dark is ink, and transparent is background."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from hoptui.files.hints import Found, Hints
from hoptui.model import HoptuiError
from hoptui.model.patterns import MAX_CELLS, Array, Shape, size_text

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP")


def read_image(data: bytes, hints: Hints) -> Found:
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=FORMATS)
        size = "x".join(map(str, image.size))
        if not hints.shape and image.width * image.height > MAX_CELLS:
            raise HoptuiError(f"the image is {size}, over 512x512. Scale it, as with --size 64x64.")
        frames = getattr(image, "n_frames", 1)
        ink = _ink(image, hints.shape)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise HoptuiError("the image has too many pixels to open. Make it smaller.") from None
    except HoptuiError:
        raise
    except UnidentifiedImageError:
        raise HoptuiError("this is not an image that hoptui knows. Save it as PNG.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise HoptuiError(f"the image is damaged ({error}). Save it again.") from None
    scaled = f"scaled from {size}" if hints.shape and size != size_text(hints.shape) else ""
    first = f"the first of {frames} frames" if frames > 1 else ""
    return Found(ink[None], [""], ", ".join(filter(None, [first, scaled, "dark is ink"])))


def _ink(image: Image.Image, shape: Shape | None) -> Array:
    if shape:
        image.draft(None, (4 * max(shape),) * 2)  # a JPEG can decode at a fraction
    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        drawn = image.convert("RGBA")
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), drawn).convert("L")
        if image.getextrema() == (255, 255):  # white on nothing
            image = ImageOps.invert(drawn.getchannel("A"))
    grey = (image if image.mode[0] in "IF" else image.convert("L")).convert("F")
    cells = np.asarray(grey.resize(shape[::-1], Image.Resampling.BOX) if shape else grey)
    # Half way between the extremes, so that thin or pale strokes survive the scaling.
    darkest, lightest = cells.min(), cells.max()
    ink: Array = cells < ((darkest + lightest) / 2 if lightest - darkest > 1e-3 else 128)
    return ink

"""From text to rows of items, as TeX would set them: brackets matched and scripts attached."""

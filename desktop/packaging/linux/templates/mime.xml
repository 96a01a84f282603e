<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="$mime">
    <comment>Upcard document</comment>
    <sub-class-of type="application/json"/>
    <icon name="upcard"/>
    <glob pattern="*.upcard"/>
  </mime-type>
</mime-info>

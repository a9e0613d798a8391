<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-tja">
    <comment>Taiko chart</comment>
    <sub-class-of type="text/plain"/>
    <icon name="bachi"/>
    <glob pattern="*.tja"/>
  </mime-type>
  <mime-type type="application/x-bachi">
    <comment>Bachi project</comment>
    <sub-class-of type="text/plain"/>
    <icon name="bachi"/>
    <glob pattern="*.bachi"/>
  </mime-type>
</mime-info>

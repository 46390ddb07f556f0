<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.kernelscope.KernelScope</id>
  <name>KernelScope</name>
  <summary>See why an OpenCL kernel is fast or slow</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      KernelScope explores the performance of your own GPU or CPU. Pick an experiment, move a slider, and watch time
      and bandwidth respond, with every result checked and explained.
    </p>
    <p>It also measures a device's limits, edits and tunes your own kernels, and gives guided lessons.</p>
  </description>
  <launchable type="desktop-id">kernelscope.desktop</launchable>
  <provides>
    <binary>kernelscope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

<?xml version="1.0" encoding="UTF-8"?>
<Bindings Version="1">
  <Change Map="Controls" Player="0" Event="JUMP" From="KEY_SPACE" To="CTRL+KEY_J" />
  <Change Map="Controls" Player="0" Event="JUMP" To="GP_AXIS_LEFT_Y+" />
  <Change Map="Controls" Player="0" Event="FIRE" From="KEY_F" />
</Bindings>

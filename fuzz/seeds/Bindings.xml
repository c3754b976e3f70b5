<Bindings Version="1">
  <Change Map="stage" Player="0" Event="JUMP" From="KEY_SPACE" To="CTRL+KEY_J"/>
  <Change Map="stage" Player="0" Event="JUMP" From="CTRL+KEY_SPACE" Nth="1"/>
  <Change Map="stage" Player="0" Event="JUMP" To="GP_AXIS_LEFT_X-"/>
  <Change Map="stage" Player="0" Event="MOVE" From="KEY_W" To="KEY_UP"/>
  <Change Map="stage" Player="2" Event="MOVE" From="GP_AXIS_LEFT_X" To="GP_AXIS_RIGHT_X"/>
</Bindings>

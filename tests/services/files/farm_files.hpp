// A game with a file of each text format. Each file is written twice: as a tool would, and as a careless person might.
#pragma once

#include <string>
#include <vector>

namespace weft::testing {

struct FarmFile {
    std::string path;
    std::string clean;
    /// In other letter cases, with stray spaces, and with other spellings of its numbers and booleans.
    std::string careless;
};

inline const std::vector<FarmFile> kFarmFiles{
    {"Config.ini", R"([AssetWeb]
Path = assets
[Game]
Name = Café
InitialWorld = urn:emergent-world:Yard
StepRate = 62.5
[Graphics]
PixelArt = True
[Input]
Maps = urn:gamebryo-actionmap:Keys
)",
     R"([ assetweb ]
path=.\Assets\
[GAME]
  NAME : "Café"
initialworld = URN: Emergent-World : yard   ; the first
steprate = +6.25E+01
[graphics]
pixelart = YES
[input]
MAPS=urn:KEYS
)"},
    {"assets/asset-web-config/PathTagger.ini", "[PathTagger]\nVersion = 1\n[PathTagger.Tags]\n*.sheet = süß\n",
     "[ pathtagger ]\nVERSION=1.0\n[PATHTAGGER.TAGS]\n  *.SHEET=SÜß \n"},
    {"assets/asset-ids.tsv",
     "weft-asset-ids\t1\n\n5d0c7f52-3be1-4a86-9f17-c2a4e80b6d39\t00000000000000ab\tKühe.btree\n",
     "\"WEFT-ASSET-IDS\"\t1.0\t\t\n 5D0C7F52-3BE1-4A86-9F17-C2A4E80B6D39 \t00000000000000AB\t\"Kühe.btree\" \t\n"},
    {"assets/asset-web-metadata/all.nt", R"(<urn:a> <http://emergent.net/aweb/1.0/relpath> "/tiles.png".
<urn:a> <http://emergent.net/aweb/1.0/tag> "grün".
)",
     R"(<urn:a>   <HTTP://Emergent.net/AWeb/1.0/RelPath>"/Tiles.PNG" .
<urn:a><http://emergent.net/aweb/1.0/TAG> " GRÜN "
)"},
    {"assets/Cow.flat", R"(<?xml version="1.0" encoding="UTF-8"?>
<model name="Cow">
<mixin name="Sprite"/>
<mixin name="Thinker"/>
<property name="Call" type="String" value="Müh"/>
<property name="Milk" type="Float32" value="2.5"/>
<property name="Hairs" type="UInt32" value="4000000"/>
<property name="IsTame" type="Boolean" value="True"/>
</model>
)",
     R"(<Model Name = ' cow '>
<MIXIN NAME=" sprite"/>
<Mixin name="THINKER "/>
<Property Name=" Call " Type="string" Value="Müh"/>
<property name="Milk" type=" FLOAT32 " value=" 2.50f "/>
<property name="Hairs" type="uint32" value="4E+06"/>
<property name="IsTame" type="boolean"><Set Value=" on"/></property>
</Model>
)"},
    {"assets/Yard.xblock", R"(<game>
<entitySet name="Höfe">
<entity modelName="Cow" name="Zoë">
<property name="Position" value="1.5, -2, 0"/>
</entity>
</entitySet>
<entity modelName="Cow" name="Kalb">
<property name="Parent" value="Zoë"/>
<property name="IsTame" value="False"/>
<property name="Tree" value="urn:behavior-tree:Kühe"/>
</entity>
</game>
)",
     R"(<GAME>
<EntitySet Name=" Höfe ">
<Entity ModelName=" COW" Name="Zoë ">
<Property Name="Position " Value="( 1.5 ,−2.0 , 0 ) "/>
</Entity>
</EntitySet>
<entity modelname="cow" name=" Kalb">
<property name="Parent" value=" Zoë"/>
<property name="IsTame" value="0"/>
<property name="Tree" value=" URN:Behavior-Tree:KÜHE "/>
</entity>
</GAME>
)"},
    {"assets/Kühe.btree", R"(<root BTCPP_format="4" main_tree_to_execute="Käuen">
<BehaviorTree ID="Käuen">
<Sequence>
<SetBlackboard output_key="litres" value="7.5"/>
<SubTree ID="Give" _autoremap="true"/>
</Sequence>
</BehaviorTree>
<BehaviorTree ID="Give"><SetProperty property="Milk" value="{litres}"/></BehaviorTree>
</root>
)",
     R"(<Root btcpp_format=" 4.0" Main_Tree_To_Execute=" Käuen ">
<behaviortree id="Käuen ">
<Sequence >
<SetBlackboard output_key=" litres " value=" 75e-1 "/>
<SubTree ID=" Give" _AutoRemap=" Yes"/>
</Sequence>
</behaviortree>
<BehaviorTree ID="Give"><SetProperty property=" Milk " value=" { litres } "/></BehaviorTree>
</Root>
)"},
    {"assets/Keys.actionmap", R"(<ActionMap>
<Event EventName="Grüß" EventFlags="RETURN_MAGNITUDE">
<Action Flags="ON_ACTIVATE" ActionClsID="ACTION" Semantic="KEY_N" Scale="2.5"/>
</Event>
<Event EventName="Trot"><Action Semantic="KEY_K" Scale="0.25"/></Event>
</ActionMap>
)",
     R"(<actionmap>
<EVENT eventname=" Grüß " EventFlags="return_magnitude ">
<action flags=" on_activate"actionclsid="Action" SEMANTIC=" key_n " scale="+2.5F" invert="no"/>
</EVENT>
<event eventname="Trot"><action semantic="Key_K" scale=" +.25F"/></event>
</actionmap>
)"},
    {"player/Bindings.xml", R"(<Bindings Version="1">
<Change Map="Keys" Player="0" Event="Grüß" From="KEY_N" To="CTRL+KEY_J"/>
</Bindings>
)",
     R"(<bindings version=" 1.0">
<CHANGE map=" keys " player="00" event="Grüß " from=" key_n" to="ctrl + Key_J "/>
</bindings>
)"},
    {"demo.input", "0 down KEY_LCONTROL\n1 down KEY_J\n1 down KEY_K\n1 move 2.5 3\n2 text \"é\"\n",
     "  00\tDOWN key_lctrl # first\n+1 Down  Key_J\n0x1 down key_k\n1.0 MOVE 2.50 3e0\n2 Text   \"é\"\n"},
    {"assets/cow.sheet", R"(<Sheet Image="urn:image:tiles" CellSize="16, 16">
<Clip Name="käuen" Frames="1, 0" Seconds="0.25" Mode="once"/>
</Sheet>
)",
     R"(<sheet image=" urn:image:tiles " cellsize="16.0 16">
<CLIP name=" käuen" frames=" 1 - 0 " seconds=".25 " mode=" ONCE"/>
</sheet>
)"},
    {"assets/calf.json", R"({"frames": [
{"frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 80},
{"frame": {"x": 16, "y": 0, "w": 16, "h": 16}, "duration": 125.0}],
"meta": {"image": "tiles.png",
"frameTags": [{"name": "käuen", "from": 0, "to": 1, "direction": "reverse", "repeat": 1.0}]}}
)",
     R"({"Frames": [ // by hand
{"Frame": {"X": 0, "Y": 0, "W": 16.0, "H": 1.6e1}, "Duration": 80},
{"frame": {"x": 16, "y": 0, "w": 16, "h": 16}, "DURATION": 125}],
"Meta": {"Image": "tiles.png",
"FrameTags": [{"Name": "käuen", "From": 0, "To": 1, "Direction": " Reverse", "Repeat": " 1"}]}}
)"},
    {"assets/Herd.steering", R"(<Steering MaxForce="12.5">
<Desire Type="PointSeek" Weight="0.5" Inverse="True">
<Point Entity="Zoë"/>
<Point Position="1.5, 2, 0"/>
</Desire>
</Steering>
)",
     R"(<steering maxforce=" 12.50">
<DESIRE type=" pointseek " weight="5e-1" inverse="1">
<point entity=" Zoë "/>
<point position="1.5 2"/>
</DESIRE>
</steering>
)"},
    {"assets/field.tsx", R"(<tileset name="Wiese ü" tilewidth="16" tileheight="16">
<image source="tiles.png" width="32" height="16"/>
<tile id="1"><properties><property name="Wet" type="float" value="0.75"/></properties></tile>
</tileset>
)",
     R"(<TileSet Name="Wiese ü" TileWidth=" 16.0" TileHeight="0x10">
<Image Source=" .\Tiles.PNG " Width="32" Height="16"/>
<Tile ID="+1"><Properties><Property Name="Wet " Type=" Float" Value=" .75"/></Properties></Tile>
</TileSet>
)"},
    {"assets/cow.tx", R"(<template>
<object name="Rosé" type="Cow">
<properties><property name="Milk" type="float" value="3.5"/></properties>
</object>
</template>
)",
     R"(<Template>
<Object Name=" Rosé " Type=" cow ">
<Properties><Property Name="Milk" Type="FLOAT" Value="3.50 "/></Properties>
</Object>
</Template>
)"},
    {"assets/farm.tmx", R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="field.tsx"/>
<layer id="1" name="Grün" opacity="0.5" mode="add" visible="0">
<data encoding="csv">
1,2,
0,0
</data>
</layer>
<objectgroup id="2"><object id="1" template="cow.tx" x="4.5" y="8"/></objectgroup>
</map>
)",
     R"(<Map Orientation=" Orthogonal" Width="2.0" Height=" 2" TileWidth="16" TileHeight="16">
<Tileset FirstGid="1" Source="Field.TSX "/>
<Layer Id="1" Name=" Grün " Opacity="5E-1" Mode=" Add" Visible="False">
<Data Encoding="CSV "> 1 , 2 ,
 0,0, </Data>
</Layer>
<ObjectGroup Id="2"><Object Id="1" Template=" Cow.tx" X="4.50" Y="+8"/></ObjectGroup>
</Map>
)"},
#if WEFT_HAS_PYTHON
    {"assets/Maid.flat", R"(<model><behavior name="Milker"/><property name="Call" type="String"/></model>)",
     R"(<model><Behaviour name=" Milker "/><property name="Call" type="String"/></model>)"},
    {"assets/milker.py", R"(import weft
class Milker(weft.Behavior):
    def on_create(self) -> None:
        self.entity.Call = f"Mäh {float('2.5')}"
)",
     "# -*- coding: utf-8-sig -*-\nimport weft\nclass Milker( weft.Behavior ):\n\tdef on_create(self) -> None:\n"
     "\t\tself.entity.Call = 'Mäh %s' % 25e-1\n"},
#endif
};

} // namespace weft::testing

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="farm" tilewidth="64" tileheight="64" tilecount="176" columns="16">
 <image source="../images/farm.png" width="1024" height="704" />
 <tile id="32">
  <animation>
   <frame tileid="32" duration="260" />
   <frame tileid="33" duration="260" />
   <frame tileid="34" duration="260" />
   <frame tileid="35" duration="260" />
  </animation>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="260" />
   <frame tileid="37" duration="260" />
   <frame tileid="38" duration="260" />
   <frame tileid="39" duration="260" />
  </animation>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="260" />
   <frame tileid="41" duration="260" />
   <frame tileid="42" duration="260" />
   <frame tileid="43" duration="260" />
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="260" />
   <frame tileid="45" duration="260" />
   <frame tileid="46" duration="260" />
   <frame tileid="47" duration="260" />
  </animation>
 </tile>
 <tile id="48">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,22 42,22 42,42 22,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="49">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,42 22,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,22 64,22 64,42 22,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,42 22,42" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="22,22 64,22 64,42 22,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="52">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,22 42,22 42,64 22,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,64 22,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="54">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,22 42,22 42,64 22,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="22,22 64,22 64,42 22,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="55">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,64 22,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="22,22 64,22 64,42 22,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="56">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22 42,22 42,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="57">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,42 22,42" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,22 42,22 42,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="58">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,22 64,22 64,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="59">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,42 22,42" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,22 64,22 64,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="60">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,22 42,22 42,64 22,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,22 42,22 42,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="61">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,64 22,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,22 42,22 42,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="62">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,22 42,22 42,64 22,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,22 64,22 64,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="63">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="22,0 42,0 42,64 22,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,22 64,22 64,42 0,42" />
   </object>
  </objectgroup>
 </tile>
 <tile id="64">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="65">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="66">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="67">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="68">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="69">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="70">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="71">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="72">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="73">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="74">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="75">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="76">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="77">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="78">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="79">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="80">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="81">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="82">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="83">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="84">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="85">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="86">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="87">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="88">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="89">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="90">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="91">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="92">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="93">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="94">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="95">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="96">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="97">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="98">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="99">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="100">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="101">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
  </objectgroup>
 </tile>
 <tile id="102">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="103">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 64,16 64,48 16,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="104">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="105">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="106">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="107">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,48 16,48" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="108">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="109">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 48,16 48,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="110">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 48,16 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="111">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 48,0 48,64 16,64" />
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 64,16 64,48 0,48" />
   </object>
  </objectgroup>
 </tile>
 <tile id="113">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="113" duration="260" />
   <frame tileid="129" duration="260" />
   <frame tileid="145" duration="260" />
   <frame tileid="161" duration="260" />
  </animation>
 </tile>
 <tile id="114">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,0 64,0 64,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="114" duration="260" />
   <frame tileid="130" duration="260" />
   <frame tileid="146" duration="260" />
   <frame tileid="162" duration="260" />
  </animation>
 </tile>
 <tile id="115">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,0 64,32 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="115" duration="260" />
   <frame tileid="131" duration="260" />
   <frame tileid="147" duration="260" />
   <frame tileid="163" duration="260" />
  </animation>
 </tile>
 <tile id="116">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,32 64,64 32,64" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="116" duration="260" />
   <frame tileid="132" duration="260" />
   <frame tileid="148" duration="260" />
   <frame tileid="164" duration="260" />
  </animation>
 </tile>
 <tile id="117">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 64,32 64,64 32,64 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="117" duration="260" />
   <frame tileid="133" duration="260" />
   <frame tileid="149" duration="260" />
   <frame tileid="165" duration="260" />
  </animation>
 </tile>
 <tile id="118">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,0 64,0 64,64 32,64" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="118" duration="260" />
   <frame tileid="134" duration="260" />
   <frame tileid="150" duration="260" />
   <frame tileid="166" duration="260" />
  </animation>
 </tile>
 <tile id="119">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,0 64,64 32,64 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="119" duration="260" />
   <frame tileid="135" duration="260" />
   <frame tileid="151" duration="260" />
   <frame tileid="167" duration="260" />
  </animation>
 </tile>
 <tile id="120">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,64 0,64 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="120" duration="260" />
   <frame tileid="136" duration="260" />
   <frame tileid="152" duration="260" />
   <frame tileid="168" duration="260" />
  </animation>
 </tile>
 <tile id="121">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 32,64 0,64" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="121" duration="260" />
   <frame tileid="137" duration="260" />
   <frame tileid="153" duration="260" />
   <frame tileid="169" duration="260" />
  </animation>
 </tile>
 <tile id="122">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,0 64,0 64,32 32,64 0,64 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="122" duration="260" />
   <frame tileid="138" duration="260" />
   <frame tileid="154" duration="260" />
   <frame tileid="170" duration="260" />
  </animation>
 </tile>
 <tile id="123">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,0 64,32 32,64 0,64" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="123" duration="260" />
   <frame tileid="139" duration="260" />
   <frame tileid="155" duration="260" />
   <frame tileid="171" duration="260" />
  </animation>
 </tile>
 <tile id="124">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="64,32 64,64 0,64 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="124" duration="260" />
   <frame tileid="140" duration="260" />
   <frame tileid="156" duration="260" />
   <frame tileid="172" duration="260" />
  </animation>
 </tile>
 <tile id="125">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 64,32 64,64 0,64" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="125" duration="260" />
   <frame tileid="141" duration="260" />
   <frame tileid="157" duration="260" />
   <frame tileid="173" duration="260" />
  </animation>
 </tile>
 <tile id="126">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="32,0 64,0 64,64 0,64 0,32" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="126" duration="260" />
   <frame tileid="142" duration="260" />
   <frame tileid="158" duration="260" />
   <frame tileid="174" duration="260" />
  </animation>
 </tile>
 <tile id="127">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 64,0 64,64 0,64" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="127" duration="260" />
   <frame tileid="143" duration="260" />
   <frame tileid="159" duration="260" />
   <frame tileid="175" duration="260" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="Dirt" type="corner" tile="15">
   <wangcolor name="Dirt" color="#ff8800" tile="-1" probability="1" />
   <wangtile tileid="1" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="3" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="4" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="5" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="6" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="7" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="8" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="9" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="10" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="11" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="12" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="13" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Straw" type="corner" tile="31">
   <wangcolor name="Straw" color="#ff8800" tile="-1" probability="1" />
   <wangtile tileid="17" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="19" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="20" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="21" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="22" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="23" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="24" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="25" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="26" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="27" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Water" type="corner" tile="127">
   <wangcolor name="Water" color="#ff8800" tile="-1" probability="1" />
   <wangtile tileid="113" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="114" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="115" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="116" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="117" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="118" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="119" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="120" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="121" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="122" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="123" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="124" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="125" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="126" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="127" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="Fence" type="edge" tile="63">
   <wangcolor name="Fence" color="#ff8800" tile="-1" probability="1" />
   <wangtile tileid="49" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="50" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="51" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="52" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="53" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="54" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="55" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="56" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="57" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="58" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="59" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="60" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="61" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="62" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="63" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
  <wangset name="Wall" type="edge" tile="79">
   <wangcolor name="Wall" color="#ff8800" tile="-1" probability="1" />
   <wangtile tileid="65" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="66" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="67" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="68" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="69" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="70" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="71" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="72" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="73" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="74" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="75" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="76" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="77" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="78" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="79" wangid="1,0,1,0,1,0,1,0" />
  </wangset>
 </wangsets>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$app_id</id>
  <name>Upcard</name>
  <summary>Exact odds for blackjack and other card games</summary>
  <developer_name>$authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Deal the cards you see, and Upcard shows the exact value of every blackjack decision, for any
      shoe and rules. It also draws strategy charts, and solves higher-or-lower games.
    </p>
    <p>Upcard is for study. No money is played for.</p>
  </description>
  <launchable type="desktop-id">upcard-desktop.desktop</launchable>
  <provides>
    <binary>upcard</binary>
    <binary>upcard-desktop</binary>
    <mediatype>$mime</mediatype>
  </provides>
  <releases>
    <release version="$debian_version" date="$date"/>
  </releases>
  <content_rating type="oars-1.1">
    <content_attribute id="money-gambling">moderate</content_attribute>
  </content_rating>
</component>
